version: "2"
run:
  build-tags: [integration, shared]
  allow-serial-runners: true
issues:
  max-issues-per-linter: 0
  max-same-issues: 0
formatters:
  enable: [gofmt]
linters:
  default: standard
  enable: [bodyclose, depguard, errorlint, nilerr, unconvert, usestdlibvars]
  exclusions:
    presets: [std-error-handling]
  settings:
    # Imports run down the list in docs/architecture.md and never back up.
    depguard:
      rules:
        web:
          files: ["**/internal/web/**", "!$test"]
          deny:
            - {pkg: github.com/munjigi/munjigi/internal/app}
        hr:
          files: ["**/internal/hr/**", "!$test"]
          deny:
            - {pkg: github.com/munjigi/munjigi/internal/app}
            - {pkg: github.com/munjigi/munjigi/internal/web}
            - {pkg: github.com/munjigi/munjigi/internal/contract, desc: hr reaches a runtime only through gate}
            - {pkg: github.com/munjigi/munjigi/internal/agent, desc: hr reaches a runtime only through gate}
            - {pkg: github.com/munjigi/munjigi/internal/llm, desc: hr reaches a runtime only through gate}
            - {pkg: github.com/labstack/echo}
        below-hr:
          files:
            - "**/internal/{contract,agent,resume,gate,catalog,render,llm}/**"
            - "!$test"
          deny:
            - {pkg: github.com/munjigi/munjigi/internal/app}
            - {pkg: github.com/munjigi/munjigi/internal/web}
            - {pkg: github.com/munjigi/munjigi/internal/hr}
            - {pkg: github.com/munjigi/munjigi/internal/platform/db, desc: only hr knows a database}
        below-contract:
          files: ["**/internal/{agent,resume,gate,catalog,render,llm}/**", "!$test"]
          deny:
            - {pkg: github.com/munjigi/munjigi/internal/contract}
        below-agent:
          files: ["**/internal/{resume,gate,catalog,render,llm}/**", "!$test"]
          deny:
            - {pkg: github.com/munjigi/munjigi/internal/agent}
        below-resume:
          files: ["**/internal/{gate,catalog,render,llm}/**", "!$test"]
          deny:
            - {pkg: github.com/munjigi/munjigi/internal/resume}
        below-gate:
          files: ["**/internal/{catalog,render,llm}/**", "!$test"]
          deny:
            - {pkg: github.com/munjigi/munjigi/internal/gate}
        platform:
          files: ["**/internal/platform/**", "!$test"]
          deny:
            - {pkg: github.com/munjigi/munjigi/internal/}
          allow:
            - github.com/munjigi/munjigi/internal/platform
          list-mode: lax
