// host/modules/internal/url/files.js: paths as `file:` URLs, and back.

const { requireType } = require("internal/checks");
const { codedError, invalidArgument } = require("internal/errors");
const { URL } = require("internal/web/url");

function fileURLToPath(location) {
  if (typeof (location?.href ?? location) !== "string") throw invalidArgument("path", "of type string or an instance of URL", location);
  const url = new URL(location.href ?? location);
  if (url.protocol !== "file:") throw codedError(TypeError, "ERR_INVALID_URL_SCHEME", "The URL must be of scheme file");
  if (url.hostname !== "") throw codedError(TypeError, "ERR_INVALID_FILE_URL_HOST", 'File URL host must be "localhost" or empty on linux');
  if (/%2f/i.test(url.pathname)) throw codedError(TypeError, "ERR_INVALID_FILE_URL_PATH", "File URL path must not include encoded / characters");
  return decodeURIComponent(url.pathname);
}

function pathToFileURL(path) {
  const absolute = require("path").resolve(requireType("path", "string", path));
  return new URL(native.fileUrl(path.endsWith("/") && absolute !== "/" ? `${absolute}/` : absolute));
}

module.exports = { fileURLToPath, pathToFileURL };
