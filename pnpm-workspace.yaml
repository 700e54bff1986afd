packages:
  - packages/*
  - bench
  - e2e
  - examples

# Pi is a peer of each package, and is installed once, at the root.
autoInstallPeers: false
# scripts/setup.sh decides when to install.
verifyDepsBeforeRun: false

allowBuilds:
  "@google/genai": false
  esbuild: false
  protobufjs: false
