movq current+8(%rip), %rax
