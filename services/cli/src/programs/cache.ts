export { cacheFolder } from "./portable/cache-folder.js";
