# Publishes the image and the chart to the repository's own registry, and the package to npm.
# CONTRIBUTING.md says what to set up first.
name: Release

on:
  push:
    tags: ['v*']

# Each job asks for its own.
permissions: {}

jobs:
  # It runs the dependencies' code, so it is kept apart from the jobs that may publish.
  pack:
    runs-on: ubuntu-24.04
    permissions:
      contents: read
    steps:
      - uses: actions/checkout@v5
        with: { persist-credentials: false }
      - run: scripts/check-tag.sh "$GITHUB_REF_NAME"
      - uses: actions/setup-node@v5
        with: { node-version: 24, package-manager-cache: false }
      - run: npm ci --ignore-scripts
      - name: Name the repository, which npm compares with the one that publishes
        run: npm pkg set repository.type=git "repository.url=git+$GITHUB_SERVER_URL/$GITHUB_REPOSITORY.git"
      - run: npm pack
      - uses: actions/upload-artifact@v4
        with: { name: package, path: '*.tgz', if-no-files-found: error }

  test:
    needs: pack
    uses: ./.github/workflows/ci.yaml
    with: { release: true }
    permissions:
      contents: read

  image-and-chart:
    needs: test
    runs-on: ubuntu-24.04
    permissions:
      contents: read
      packages: write
    steps:
      - uses: actions/checkout@v5
        with: { persist-credentials: false }
      - name: Name them, in the lower case that a registry demands
        run: |
          {
            echo "VERSION=${GITHUB_REF_NAME#v}"
            echo "IMAGE=ghcr.io/${GITHUB_REPOSITORY,,}"
            echo "CHARTS=oci://ghcr.io/${GITHUB_REPOSITORY_OWNER,,}/charts"
          } >>"$GITHUB_ENV"
      - name: Build the image
        run: >-
          docker build --file docker/Dockerfile --tag "$IMAGE:$VERSION"
          --label "org.opencontainers.image.source=$GITHUB_SERVER_URL/$GITHUB_REPOSITORY" .
      - name: Pack the chart, with that image as its default
        run: |
          sed -i "s|^  repository: belay$|  repository: $IMAGE|" k8s/chart/values.yaml
          helm package k8s/chart
          helm template "belay-$VERSION.tgz" --set shape=trial | grep -F "$IMAGE:$VERSION"
      - name: Push both
        env:
          TOKEN: ${{ github.token }}
        run: |
          docker login ghcr.io --username "$GITHUB_ACTOR" --password-stdin <<<"$TOKEN"
          helm registry login ghcr.io --username "$GITHUB_ACTOR" --password-stdin <<<"$TOKEN"
          docker push "$IMAGE:$VERSION"
          helm push "belay-$VERSION.tgz" "$CHARTS"

  # Last, since npm never takes the same version twice.
  npm:
    needs: image-and-chart
    runs-on: ubuntu-24.04
    permissions:
      # For npm's trusted publishing, which needs no stored token.
      id-token: write
    steps:
      - uses: actions/download-artifact@v5
        with: { name: package }
      - uses: actions/setup-node@v5
        with: { node-version: 24, package-manager-cache: false }
      - run: npm publish ./*.tgz --access public
