padlint_library(ast AST
  SOURCES Assertions.cpp ClassTraits.cpp Effects.cpp Exports.cpp Hardware.cpp
          MemberOrder.cpp Names.cpp ObjCDamage.cpp ObjCModel.cpp
          OtherCompilers.cpp ParseErrors.cpp Places.cpp RecordModel.cpp
          RecordsPass.cpp Synchronizers.cpp TargetModel.cpp TypeModel.cpp
          Types.cpp UnknownMacros.cpp Walk.cpp
  USES lex rules)
