name: CI

on:
  push:
    branches: ['**']
  pull_request:
  workflow_call:
    inputs:
      release:
        description: Also run what is too slow for every push
        type: boolean

permissions:
  contents: read

concurrency:
  group: ci-${{ github.ref }}
  cancel-in-progress: true

jobs:
  test:
    runs-on: ubuntu-24.04
    timeout-minutes: 180
    # .ci/run needs Debian, and root that may make network namespaces. It fetches Node 24 itself.
    container:
      image: node:20-bookworm
      options: --privileged --init
    steps:
      - uses: actions/checkout@v5
        with:
          # Some tests start from the last release's commit.
          fetch-depth: 0
          persist-credentials: false
      - name: Let root read a checkout that the runner's user owns
        run: git config --system --add safe.directory '*'
      - uses: mamba-org/setup-micromamba@v2
        with:
          micromamba-binary-path: /usr/local/bin/micromamba
          init-shell: none
      - run: .ci/run ${{ inputs.release && '--release' || '' }}
