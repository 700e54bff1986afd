name: Release

on:
  push:
    branches: [main]

permissions: {}

concurrency: release

jobs:
  test:
    runs-on: ubuntu-24.04
    timeout-minutes: 25
    permissions:
      contents: read
    steps:
      - uses: actions/checkout@v6
        with:
          persist-credentials: false
      - uses: actions/setup-node@v6
        with:
          node-version: 24
      - run: scripts/test

  release:
    needs: test
    runs-on: ubuntu-24.04
    timeout-minutes: 15
    permissions:
      contents: write
      pull-requests: write
    steps:
      - uses: actions/checkout@v6
        with:
          fetch-depth: 0
      - uses: actions/setup-node@v6
        with:
          node-version: 24
          # Writes an npmrc that reads NODE_AUTH_TOKEN.
          registry-url: ${{ vars.NPM_REGISTRY }}
      - name: Apply the changesets
        id: version
        run: |
          git config user.name "github-actions[bot]"
          git config user.email "41898282+github-actions[bot]@users.noreply.github.com"
          if compgen -G ".changeset/*.md" >/dev/null; then
            scripts/pnpm release:version
            echo "pending=true" >>"$GITHUB_OUTPUT"
          fi
      - name: Open or update the release pull request
        if: steps.version.outputs.pending
        env:
          GH_TOKEN: ${{ github.token }}
        run: |
          git switch -c next-release
          git add --all
          git commit -m "Version the packages"
          git push --force origin next-release
          if [ "$(gh pr list --head next-release --json number --jq length)" = 0 ]; then
            gh pr create --head next-release --title "Version the packages" --body "Merging this publishes them."
          fi
      - name: Publish
        if: ${{ !steps.version.outputs.pending && vars.NPM_REGISTRY }}
        env:
          NODE_AUTH_TOKEN: ${{ secrets.NPM_TOKEN }}
        run: |
          scripts/pnpm release:publish
          git push origin --tags
