# rattler-build build --recipe packaging/conda --channel conda-forge
context:
  llvm: "21"

package:
  name: padlint
  version: 0.1.0

source:
  path: ../..

build:
  number: 0
  script:
    - >-
      cmake -B conda-build -G Ninja $CMAKE_ARGS
      -DCMAKE_INSTALL_PREFIX="$PREFIX" -DCMAKE_PREFIX_PATH="$PREFIX" -DCMAKE_INSTALL_LIBDIR=lib
      -DCMAKE_UNITY_BUILD=ON -DCMAKE_UNITY_BUILD_BATCH_SIZE=32 -DBUILD_TESTING=OFF
    - cmake --build conda-build --parallel "$CPU_COUNT"
    - cmake --install conda-build --strip

requirements:
  build:
    - ${{ compiler('c') }}
    - ${{ compiler('cxx') }}
    - ${{ stdlib('c') }}
    - cmake
    - ninja
  host:
    - clangdev ${{ llvm }}.*
    - llvmdev ${{ llvm }}.*
    - libclang-cpp ${{ llvm }}.*
    - zlib
    - zstd

tests:
  - files:
      source: [docs/example.c]
    script:
      - padlint show docs/example.c | grep 'size   40'

about:
  summary: Finds and removes padding in C, Objective-C and C++ records
  license: Apache-2.0 WITH LLVM-exception
  license_file: LICENSE
