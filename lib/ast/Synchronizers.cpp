// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "ast/Synchronizers.h"
#include "model/LLVM.h"
#include "clang/AST/Decl.h"
#include "llvm/ADT/StringSet.h"

using namespace clang;

namespace padlint {

/// Those of C, C++, POSIX, Apple's systems, Windows and Linux.
static bool isListed(const NamedDecl &Name) {
  static const llvm::StringSet<> Known{"atomic",
                                       "atomic_flag",
                                       "atomic_t",
                                       "atomic64_t",
                                       "atomic_long_t",
                                       "CRITICAL_SECTION",
                                       "mtx_t",
                                       "mutex",
                                       "os_unfair_lock",
                                       "pthread_mutex_t",
                                       "pthread_rwlock_t",
                                       "pthread_spinlock_t",
                                       "raw_spinlock_t",
                                       "recursive_mutex",
                                       "rw_semaphore",
                                       "rwlock_t",
                                       "semaphore",
                                       "sem_t",
                                       "seqlock_t",
                                       "shared_mutex",
                                       "spinlock_t",
                                       "SRWLOCK",
                                       "timed_mutex"};
  return Name.getIdentifier() && Known.contains(Name.getName());
}

bool isSynchronizer(QualType Type) {
  if (Type->isPointerType() || Type->isArrayType())
    return false;
  for (const auto *Alias = Type->getAs<TypedefType>(); Alias;
       Alias = Alias->desugar()->getAs<TypedefType>())
    if (isListed(*Alias->getDecl()))
      return true;
  const RecordDecl *Record = Type->getAsRecordDecl();
  return Type->isAtomicType() ||
         (Record && (isListed(*Record) ||
                     (llvm::hasNItems(Record->fields(), 1) &&
                      isSynchronizer(Record->field_begin()->getType()))));
}

} // namespace padlint
