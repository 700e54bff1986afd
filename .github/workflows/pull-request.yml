name: Pull request

on: pull_request

permissions:
  contents: read

concurrency:
  group: pull-request-${{ github.event.pull_request.number }}
  cancel-in-progress: true

jobs:
  changesets:
    runs-on: ubuntu-24.04
    timeout-minutes: 15
    env:
      BASE: ${{ github.event.pull_request.base.sha }}
    steps:
      - uses: actions/checkout@v6
        with:
          fetch-depth: 0
          persist-credentials: false
      - uses: actions/setup-node@v6
        with:
          node-version: 24
      - name: Check the changesets
        run: scripts/pnpm release:check "$BASE"

  test:
    uses: ./.github/workflows/test.yml
    with:
      base: ${{ github.event.pull_request.base.sha }}
