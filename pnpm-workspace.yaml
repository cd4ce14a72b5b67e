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
  oxc-parser: 0.163.0
  oxc-resolver: 11.25.0

# Both ship prebuilt binaries, so nothing has to be compiled.
ignoredBuiltDependencies:
  - better-sqlite3
  - esbuild
  - protobufjs

# .npmrc silences npm, and pnpm reads that file too.
loglevel: info

# nats 2.29.3 loads TLS, web streams and nkeys on import, though a loopback connection uses none of them.
# It also throws when it resets an ordered consumer that pulls by bytes, as it must after a server's restart.
patchedDependencies:
  nats@2.29.3: infra/patches/nats@2.29.3.patch
