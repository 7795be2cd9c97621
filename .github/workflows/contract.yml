name: contract

on:
  pull_request:

permissions:
  contents: read

concurrency:
  group: contract-${{ github.event.pull_request.number }}
  cancel-in-progress: true

jobs:
  judge:
    runs-on: ubuntu-latest
    timeout-minutes: 20
    permissions:
      contents: read
      pull-requests: write
    steps:
      # HEAD is the PR merged into its base, so HEAD^1 is the base as it is now.
      - uses: actions/checkout@v4
        with:
          fetch-depth: 2
          persist-credentials: false
      - uses: actions/setup-go@v5
        with:
          go-version-file: go.mod
      - run: make build
      - name: What the change breaks, and for whom
        id: diff
        shell: bash
        run: bin/munjigi contract diff HEAD^1 HEAD --format markdown | tee "$GITHUB_STEP_SUMMARY" "$RUNNER_TEMP/contract.md"
      # A fork's token cannot comment; its report is in the job summary.
      - name: Comment on the PR
        if: ${{ !cancelled() && steps.diff.outcome != 'skipped' && github.event.pull_request.head.repo.full_name == github.repository }}
        env:
          GH_TOKEN: ${{ github.token }}
          PR: ${{ github.event.pull_request.number }}
        run: |
          if [ -s "$RUNNER_TEMP/contract.md" ] && ! git diff --quiet HEAD^1 HEAD -- openapi jsonschema fixtures/runtime; then
            gh pr comment "$PR" --repo "$GITHUB_REPOSITORY" --edit-last --create-if-none --body-file "$RUNNER_TEMP/contract.md"
          fi
      - name: Each version's fixtures get their verdicts
        if: ${{ !cancelled() && steps.diff.outcome != 'skipped' }}
        run: |
          for folder in fixtures/runtime/*; do
            bin/munjigi contract check "$folder" --contract "$(basename "$folder")" --format github
          done
      - name: Consumer fixtures, the smoke list, and the reference runtime
        if: ${{ !cancelled() && steps.diff.outcome != 'skipped' }}
        run: go test ./internal/contract/...
