padlint_library(ast AST
  SOURCES Assertions.cpp ClassTraits.cpp Effects.cpp Exports.cpp Gaps.cpp
          Hardware.cpp IncludeGraph.cpp MemberOrder.cpp Names.cpp
          ObjCClauses.cpp ObjCDamage.cpp ObjCModel.cpp OtherCompilers.cpp
          ParseErrors.cpp Places.cpp RecordDamage.cpp RecordModel.cpp
          RecordsPass.cpp References.cpp Synchronizers.cpp TargetModel.cpp
          TypeModel.cpp Types.cpp UnknownMacros.cpp Walk.cpp
  USES lex rules)
