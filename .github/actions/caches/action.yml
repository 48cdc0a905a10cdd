name: Node and caches
description: Sets up Node, and keeps the tools that `cargo xtask` installs from one run to the next

runs:
  using: composite
  steps:
    - uses: actions/setup-node@v5
      with:
        node-version: 22
        cache: npm
    - uses: actions/cache@v5
      with:
        path: ~/.cargo/whichthread-tools
        key: tools-${{ runner.os }}-${{ hashFiles('Cargo.lock', 'crates/xtask/src/setup/tool.rs') }}
        restore-keys: tools-${{ runner.os }}-
