package: resume
output: gen/resume/types.gen.go
generate: {models: true}
output-options:
  name-normalizer: ToCamelCaseWithInitialisms
  additional-initialisms: [IDs]
  skip-prune: true
  prefer-skip-optional-pointer: true
  prefer-skip-optional-pointer-with-omitzero: true
compatibility: {always-prefix-enum-values: true}
