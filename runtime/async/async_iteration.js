// runtime/async/async_iteration.js: how an async iterator is disposed of.

async function asyncDispose() {
  const method = %GetMethod(this, "return");
  if (method !== undefined) await %Call(method, this);
}
