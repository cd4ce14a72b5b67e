export { cacheFolder } from "./portable/cache.js";
