// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "flow/KnownFunctions.h"

namespace padlint {

KnownFunctions::KnownFunctions(
    const std::map<std::string, FunctionRole> &Given) {
  auto Add = [&](FunctionRole Role, std::initializer_list<StringRef> Names) {
    for (const StringRef Name : Names)
      Roles[Name] = Role;
  };
  Add(FunctionRole::Ignores, {"free",
                              "cfree",
                              "free_sized",
                              "free_aligned_sized",
                              "munmap",
                              "madvise",
                              "posix_madvise",
                              "mprotect",
                              "mlock",
                              "munlock",
                              "msync",
                              "malloc_usable_size",
                              "malloc_size",
                              "posix_memalign",
                              "dlclose",
                              "dladdr",
                              "printf",
                              "fprintf",
                              "sprintf",
                              "snprintf",
                              "dprintf",
                              "asprintf",
                              "syslog",
                              "wprintf",
                              "fwprintf",
                              "swprintf",
                              "__printf_chk",
                              "__fprintf_chk",
                              "__sprintf_chk",
                              "__snprintf_chk",
                              "__assert_fail",
                              "__assert_rtn",
                              "obstack_free",
                              "_obstack_free",
                              "_obstack_begin",
                              "_obstack_newchunk",
                              "_aligned_free",
                              "HeapFree",
                              "LocalFree",
                              "VirtualFree",
                              "NSLog",
                              "kfree",
                              "kvfree",
                              "vfree",
                              "kfree_sensitive",
                              "kmem_cache_free",
                              "free_percpu",
                              "_printk",
                              "operator delete",
                              "operator delete[]",
                              "std::basic_ostream::operator<<",
                              "std::basic_ostream::_M_insert"});
  Add(FunctionRole::Allocates, {"malloc",           "calloc",
                                "aligned_alloc",    "memalign",
                                "valloc",           "pvalloc",
                                "alloca",           "_alloca",
                                "_aligned_malloc",  "sbrk",
                                "HeapAlloc",        "LocalAlloc",
                                "VirtualAlloc",     "__cxa_allocate_exception",
                                "kmalloc",          "kzalloc",
                                "kcalloc",          "kmalloc_array",
                                "kmalloc_node",     "kzalloc_node",
                                "kvmalloc",         "kvzalloc",
                                "vmalloc",          "vzalloc",
                                "kmem_cache_alloc", "kmem_cache_zalloc",
                                "operator new",     "operator new[]"});
  Add(FunctionRole::Reallocates,
      {"realloc", "reallocf", "reallocarray", "recallocarray",
       "_aligned_realloc", "krealloc", "kmemdup"});
  Add(FunctionRole::Fills,
      {"memset", "bzero", "explicit_bzero", "memset_s", "memset_explicit",
       "__memset_chk", "__explicit_bzero_chk", "SecureZeroMemory",
       "RtlSecureZeroMemory", "memzero_explicit"});
  Add(FunctionRole::Copies,
      {"memcpy", "memmove", "mempcpy", "bcopy", "memcpy_s", "memmove_s",
       "__memcpy_chk", "__memmove_chk", "__mempcpy_chk"});
  Add(FunctionRole::Compares, {"memcmp", "bcmp", "timingsafe_bcmp"});
  Add(FunctionRole::CallsBack, {"qsort",
                                "qsort_r",
                                "qsort_s",
                                "bsearch",
                                "bsearch_s",
                                "heapsort",
                                "mergesort",
                                "lfind",
                                "lsearch",
                                "tsearch",
                                "tfind",
                                "tdelete",
                                "twalk",
                                "tdestroy",
                                "on_exit",
                                "__cxa_atexit",
                                "__cxa_thread_atexit",
                                "dl_iterate_phdr",
                                "pthread_key_create",
                                "pthread_once",
                                "dispatch_once_f",
                                "dispatch_sync_f"});
  Add(FunctionRole::StartsThread,
      {"pthread_create", "thrd_create", "CreateThread", "_beginthread",
       "_beginthreadex", "dispatch_async_f", "std::thread::_M_start_thread"});
  Add(FunctionRole::Keeps,
      {"pthread_setspecific", "pthread_getspecific", "pthread_exit",
       "pthread_join", "tss_set", "tss_get", "TlsSetValue", "TlsGetValue",
       "FlsSetValue", "FlsGetValue"});
  Add(FunctionRole::LoadsCode, {"dlsym", "dlvsym", "dlfunc", "GetProcAddress",
                                "CFBundleGetFunctionPointerForName"});
  Add(FunctionRole::Reads,
      {"fread", "fwrite", "pread", "pwrite", "copy_to_user", "copy_from_user"});
  for (const auto &[Name, Role] : Given)
    Roles[Name] = Role;
}

std::optional<FunctionRole> KnownFunctions::roleOf(StringRef Name) const {
  const auto Found = Roles.find(Name);
  return Found == Roles.end() ? std::nullopt : std::optional(Found->second);
}

std::set<std::string> KnownFunctions::namesOf(FunctionRole Role) const {
  std::set<std::string> Names;
  for (const auto &Each : Roles)
    if (Each.second == Role)
      Names.insert(Each.getKey().str());
  return Names;
}

} // namespace padlint
