packages:
  - packages/*
  - services/*
  - infra
  - test

catalog:
  "@types/better-sqlite3": ^7.6.13
  better-sqlite3: 13.2.0
  effect: 4.2.1
  kysely: 0.29.10

# Both ship prebuilt binaries, so nothing has to be compiled.
ignoredBuiltDependencies:
  - better-sqlite3
  - esbuild
  - protobufjs

# .npmrc silences npm, and pnpm reads that file too.
loglevel: info
