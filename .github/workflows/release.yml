# A tag such as v0.2.0 publishes a Linux binary and an image, so that a host needs no compiler.
name: Release

on:
  push:
    tags: ["v*"]

permissions:
  contents: write
  packages: write

jobs:
  release:
    runs-on: ubuntu-24.04
    env:
      GH_TOKEN: ${{ github.token }}
    steps:
      - uses: actions/checkout@v4
      - name: Build the image
        run: docker build -f docker/Dockerfile -t magesoul .
      - name: Take the binary out of it, and try it
        run: |
          docker cp "$(docker create magesoul):/usr/local/bin/magesoul" magesoul
          .ci/package magesoul "$GITHUB_REF_NAME" dist
      - name: Publish the image
        run: |
          image="ghcr.io/${GITHUB_REPOSITORY,,}"
          docker login ghcr.io --username "$GITHUB_ACTOR" --password-stdin <<<"$GH_TOKEN"
          for tag in "${GITHUB_REF_NAME#v}" latest; do
            docker tag magesoul "$image:$tag"
            docker push "$image:$tag"
          done
      - name: Publish the binary
        run: gh release create "$GITHUB_REF_NAME" dist/* --verify-tag --notes "CHANGELOG.md says what is new, and how to upgrade."
