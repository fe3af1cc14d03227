// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "analysis/KnownFunctions.h"

namespace padlint {

/// Each role, with the names that have it.
static constexpr std::array<std::pair<FunctionRole, StringRef>, 11> Table{{
    {FunctionRole::Ignores,
     "free,cfree,free_sized,free_aligned_sized,munmap,madvise,posix_madvise,"
     "mprotect,mlock,munlock,malloc_usable_size,malloc_size,posix_memalign,"
     "dlclose,dladdr,_aligned_free,HeapFree,LocalFree,VirtualFree,kfree,kvfree,"
     "vfree,kfree_sensitive,kmem_cache_free,g_free,g_slice_free1,prefetch,"
     "object_size,dynamic_object_size,constant_p,operator delete,"
     "operator delete[],std::basic_ostream::operator<<"},
    {FunctionRole::Allocates,
     "malloc,calloc,aligned_alloc,memalign,valloc,pvalloc,alloca,_alloca,"
     "_aligned_malloc,HeapAlloc,LocalAlloc,VirtualAlloc,kmalloc,kzalloc,"
     "kcalloc,kmalloc_array,kmalloc_node,kzalloc_node,kvmalloc,kvzalloc,"
     "vmalloc,vzalloc,kmem_cache_alloc,kmem_cache_zalloc,g_malloc,g_malloc0,"
     "g_malloc_n,g_malloc0_n,g_try_malloc,g_try_malloc0,g_slice_alloc,"
     "g_slice_alloc0,operator new,operator new[]"},
    {FunctionRole::Reallocates,
     "realloc,reallocf,reallocarray,recallocarray,_aligned_realloc,krealloc,"
     "kmemdup,g_realloc,g_realloc_n,g_memdup2"},
    {FunctionRole::Fills,
     "memset,bzero,explicit_bzero,memset_s,memset_explicit,__memset_chk,"
     "__explicit_bzero_chk,SecureZeroMemory,RtlSecureZeroMemory,"
     "memzero_explicit"},
    {FunctionRole::Copies,
     "memcpy,memmove,bcopy,memcpy_s,memmove_s,__memcpy_chk,__memmove_chk"},
    {FunctionRole::Compares, "memcmp,bcmp,timingsafe_bcmp"},
    {FunctionRole::CallsBack,
     "qsort,qsort_r,qsort_s,bsearch,bsearch_s,heapsort,mergesort,on_exit,"
     "dispatch_once_f,dispatch_sync_f,pthread_key_create,tss_create"},
    {FunctionRole::StartsThread,
     "pthread_create,thrd_create,CreateThread,_beginthread,_beginthreadex,"
     "dispatch_async_f,g_thread_new"},
    {FunctionRole::Holds,
     "pthread_setspecific,pthread_getspecific,tss_set,tss_get,TlsSetValue,"
     "TlsGetValue,FlsSetValue,FlsGetValue,epoll_data::ptr,_GList::data,"
     "_GSList::data,g_list_append,g_list_prepend,g_list_insert,g_list_remove,"
     "g_list_find,g_list_nth_data,g_slist_append,g_slist_prepend,"
     "g_slist_insert,g_slist_remove,g_slist_find,g_slist_nth_data,"
     "g_queue_push_head,g_queue_push_tail,g_queue_pop_head,g_queue_pop_tail,"
     "g_queue_peek_head,g_queue_peek_tail,g_queue_remove,g_async_queue_push,"
     "g_async_queue_pop,g_ptr_array_add,g_ptr_array_remove,"
     "g_hash_table_insert,g_hash_table_replace,g_hash_table_lookup,"
     "g_hash_table_remove,g_tree_insert,g_tree_lookup,g_object_set_data,"
     "g_object_get_data"},
    {FunctionRole::LoadsCode,
     "dlsym,dlvsym,dlfunc,GetProcAddress,CFBundleGetFunctionPointerForName"},
    {FunctionRole::Reads,
     "read,write,pread,pwrite,pread64,pwrite64,fread,fwrite,send,sendto,recv,"
     "recvfrom,msgsnd,msgrcv,mq_send,mq_receive,ioctl,mmap,mmap64,shmat,"
     "ReadFile,WriteFile,copy_to_user,copy_from_user,std::basic_istream::read,"
     "std::basic_ostream::write"},
}};

KnownFunctions::KnownFunctions(
    const std::map<std::string, FunctionRole> &Vouched)
    : Vouched(Vouched) {
  for (const auto &[Role, Names] : Table)
    for (const StringRef Name : llvm::split(Names, ','))
      Roles[Name] = Role;
  for (const auto &[Name, Role] : Vouched)
    Roles[Name] = Role;
}

std::optional<FunctionRole> KnownFunctions::roleOf(StringRef Name) const {
  const auto Found = Roles.find(Name);
  return Found == Roles.end() ? std::nullopt : std::optional(Found->second);
}

} // namespace padlint
