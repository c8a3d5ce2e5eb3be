# A tag such as v0.3.0 publishes the card image, its manifest for Raspberry Pi Imager, and the wheel for updates.
name: Release

on:
  push:
    tags: ["v*"]

permissions:
  contents: read

jobs:
  build:
    # On Arm the image's own programs run with no emulator.
    runs-on: ubuntu-24.04-arm
    timeout-minutes: 90
    env:
      SDM_VERSION: V15.8
      PI_OS: https://downloads.raspberrypi.com/raspios_lite_arm64_latest
    steps:
      - uses: actions/checkout@v4
        with:
          persist-credentials: false

      - name: Check that the tag names the version
        run: |
          version=$(python3 -c 'import tomllib; print(tomllib.load(open("pyproject.toml", "rb"))["project"]["version"])')
          [[ $GITHUB_REF_NAME == "v$version" ]] || { echo "pyproject.toml has version $version. Tag it v$version."; exit 1; }

      - name: Build the wheel
        run: pipx run build --wheel --outdir dist

      - name: Install sdm
        run: |
          curl --fail --location --output "$RUNNER_TEMP/install-sdm" \
            "https://raw.githubusercontent.com/gitbls/sdm/$SDM_VERSION/install-sdm"
          sudo bash "$RUNNER_TEMP/install-sdm" "$SDM_VERSION"

      - name: Fetch Raspberry Pi OS Lite
        run: |
          cd "$RUNNER_TEMP"
          address=$(curl --fail --location --write-out '%{url_effective}' --output lite.img.xz "$PI_OS")
          digest=$(curl --fail --location "$address.sha256")
          echo "${digest%% *}  lite.img.xz" | sha256sum --check

      - name: Build the card image
        run: |
          sudo tools/build_image.sh "$RUNNER_TEMP/lite.img.xz" dist \
            "$GITHUB_SERVER_URL/$GITHUB_REPOSITORY/releases/download/$GITHUB_REF_NAME"

      - uses: actions/upload-artifact@v4
        with:
          name: release
          path: dist/
          compression-level: 0
          if-no-files-found: error

  # Apart from the build, so that nothing which that downloads can write to the repository.
  publish:
    needs: build
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          name: release
          path: dist

      - name: Publish
        env:
          GH_TOKEN: ${{ github.token }}
        run: |
          cd dist
          sha256sum -- * >../SHA256SUMS
          gh release create "$GITHUB_REF_NAME" --repo "$GITHUB_REPOSITORY" --verify-tag \
            --notes "Changes: $GITHUB_SERVER_URL/$GITHUB_REPOSITORY/blob/$GITHUB_REF_NAME/CHANGELOG.md" ./* ../SHA256SUMS
