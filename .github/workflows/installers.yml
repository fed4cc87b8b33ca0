name: Installers

on:
  push:
    tags: ["v*"]
  pull_request:
    paths: ["installers/**", ".github/workflows/installers.yml", "pyproject.toml"]
  workflow_dispatch:

permissions:
  contents: read

env:
  PYTHONUTF8: "1"

defaults:
  run:
    shell: bash

jobs:
  linux-build:
    runs-on: ubuntu-24.04
    # A build runs on systems as new as the one it was made on, or newer.
    container: python:3.14-bookworm
    timeout-minutes: 40
    steps:
      - uses: actions/checkout@v7
      - name: Build
        run: |
          apt-get update -qq
          xargs apt-get install -y -qq --no-install-recommends <installers/linux/build-packages.txt
          python -m pip install '.[installers]'
          python -m installers.build
      - uses: actions/upload-artifact@v7
        with: {name: linux, path: dist/, compression-level: 0, if-no-files-found: error}

  linux-check:
    needs: linux-build
    runs-on: ubuntu-24.04
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v7
      - uses: actions/download-artifact@v8
        with: {name: linux, path: dist}
      - name: Install on Ubuntu, and run the smoke test
        run: |
          sudo apt-get update -qq
          sudo apt-get install -y -qq ./dist/*.deb debian-archive-keyring debootstrap iproute2 netpbm x11-apps xvfb
          mkdir check
          xvfb-run -s '-screen 0 1140x820x24' glossline --smoke-test check/ubuntu-smoke.png
      - name: Install in a bare Debian root, and run the smoke test
        run: |
          # Debian's kernel gives user namespaces to every program.
          sudo sysctl kernel.apparmor_restrict_unprivileged_userns=0
          sudo installers/linux/check.sh dist/*.deb dist/*.tar.xz resources/sample/story.txt "$RUNNER_TEMP/check"
          cp "$RUNNER_TEMP"/check/*.png check
      - uses: actions/upload-artifact@v7
        if: ${{ !cancelled() }}
        with: {name: linux-screenshots, path: check/}

  windows:
    runs-on: windows-2025
    timeout-minutes: 40
    steps:
      - run: git config --global core.autocrlf false
      - uses: actions/checkout@v7
      - uses: actions/setup-python@v7
        with: {python-version-file: .python-version}
      - name: Build
        run: |
          python -m pip install '.[installers]'
          python -m installers.build
      - name: Install, run the smoke test, upgrade and uninstall
        shell: pwsh
        run: |
          $PSNativeCommandUseErrorActionPreference = $true
          function Invoke-Quietly($program) {
            $run = Start-Process $program '/VERYSILENT', '/SUPPRESSMSGBOXES' -Wait -PassThru
            if ($run.ExitCode) { throw "$program failed" }
          }
          $setup = (Get-Item dist/*.exe).FullName
          $folder = "$env:LOCALAPPDATA/Programs/Glossline"
          Invoke-Quietly $setup
          & "$folder/glossline.exe" --smoke-test smoke.png
          # The pipe makes PowerShell wait for a program that has no terminal.
          & "$folder/glossline-window.exe" --smoke-test smoke-window.png | Out-Host
          & "$folder/glossline.exe" known add mire
          Invoke-Quietly $setup
          if ((& "$folder/glossline.exe" known list) -ne 'mire') { throw 'The upgrade lost the data' }
          Invoke-Quietly "$folder/unins000.exe"
          if (Test-Path "$folder/glossline.exe") { throw 'The program is still there' }
          if (-not (Test-Path "$env:LOCALAPPDATA/glossline/reader.sqlite")) { throw 'The data is gone' }
      - uses: actions/upload-artifact@v7
        if: ${{ !cancelled() }}
        with:
          name: windows
          path: |
            dist/
            smoke*.png

  macos:
    runs-on: macos-26
    timeout-minutes: 40
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-python@v7
        with: {python-version-file: .python-version}
      - name: Build
        run: |
          python -m pip install '.[installers]'
          python -m installers.build
      - name: Install, run the smoke test, upgrade and uninstall
        run: |
          app=/Applications/Glossline.app
          glossline=$app/Contents/MacOS/glossline
          hdiutil attach -nobrowse -mountpoint "$RUNNER_TEMP/volume" dist/*.dmg
          ditto "$RUNNER_TEMP/volume/Glossline.app" $app
          codesign --verify --deep $app
          $glossline --smoke-test smoke.png
          $glossline known add mire
          rm -r $app
          test -f ~/Library/Application\ Support/glossline/reader.sqlite
          ditto "$RUNNER_TEMP/volume/Glossline.app" $app
          test "$($glossline known list)" = mire
      - uses: actions/upload-artifact@v7
        if: ${{ !cancelled() }}
        with:
          name: macos
          path: |
            dist/
            smoke.png
