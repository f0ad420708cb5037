name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  build:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-java@v4
        with:
          distribution: temurin
          # The last version is the default one.
          java-version: |
            25
            17
          cache: maven
      - run: SPIRVANA_JAVA_HOME="$JAVA_HOME_25_X64" .ci/run
