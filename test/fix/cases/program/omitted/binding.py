import ctypes

ctypes.CDLL("./program.so").summarise(ctypes.create_string_buffer(24))
