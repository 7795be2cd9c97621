# No API: this list only hands the resume schemas to the type generator.
openapi: 3.1.0
info: {title: Resume harness, version: "1"}
paths: {}
components:
  schemas:
    profile: {$ref: ../../jsonschema/resume/profile.json}
    draft: {$ref: ../../jsonschema/resume/draft.json}
    repair: {$ref: ../../jsonschema/resume/repair.json}
    report: {$ref: ../../jsonschema/resume/report.json}
    attestation: {$ref: ../../jsonschema/resume/attestation.json}
    trust: {$ref: ../../jsonschema/resume/trust.json}
    audit: {$ref: ../../jsonschema/resume/audit.json}
