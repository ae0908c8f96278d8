// host/modules/internal/context.js: the asynchronous context, which a callback inherits from the code that set it up.
// It is undefined, or a map from each AsyncLocalStorage to its store that is never changed.

let isInUse = false;

const currentContext = () => (isInUse ? native.getContext() : undefined);

function enterContext(context) {
  isInUse ||= context !== undefined;
  if (isInUse) native.setContext(context);
}

function runInContext(context, action, receiver, values) {
  const outer = currentContext();
  enterContext(context);
  try {
    return Reflect.apply(action, receiver, values);
  } finally {
    enterContext(outer);
  }
}

module.exports = { currentContext, enterContext, runInContext };
