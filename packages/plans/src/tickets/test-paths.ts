/** Tells tests, and what only tests use, by their paths. */
import { posix } from "node:path";

const TEST_NAME =
  /(?:[._-](?:test|spec)s?\.\w+(?:\.snap)?|(?:Tests?|Spec)\.(?:java|kt|scala|cs|php|swift))$|^(?:test[_-].*\.\w+|tests?\.(?:py|sh|[cm]?[jt]s)|conftest\.py)$/;
const TEST_ROOT = /^(?:src\/)?(?:tests?|spec|e2e)\/|(?:^|\/)__(?:tests|snapshots|mocks)__\//;
/** Deeper in a tree these may be the product's own folders. */
const TEST_FOLDER = /\/(?:tests?|spec|e2e)\/|(?:^|\/)testdata\//;

/** `productFiles` are known to be no tests, whatever folder they lie in. */
export const isTestPath = (path: string, productFiles: readonly string[] = []): boolean =>
  TEST_NAME.test(posix.basename(path)) ||
  TEST_ROOT.test(path) ||
  (TEST_FOLDER.test(path) && !productFiles.includes(path));
