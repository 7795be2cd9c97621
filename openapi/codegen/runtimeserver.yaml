package: runtimeserver
output: gen/runtimeserver/server.gen.go
generate: {echo-server: true, strict-server: true}
additional-imports: [{package: github.com/munjigi/munjigi/gen/runtimeapi, alias: .}]
output-options:
  name-normalizer: ToCamelCaseWithInitialisms
  additional-initialisms: [OCR, HR, ARC, BERT, HWP, HWPX, PDF]
compatibility: {always-prefix-enum-values: true}
