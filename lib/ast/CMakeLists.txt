padlint_library(ast AST
  SOURCES Assertions.cpp ClassTraits.cpp Effects.cpp MemberOrder.cpp Names.cpp
          ObjCDamage.cpp ObjCModel.cpp ParseErrors.cpp Places.cpp
          RecordModel.cpp RecordsPass.cpp TargetModel.cpp TypeModel.cpp
          UnknownMacros.cpp Walk.cpp
  USES lex)
