// Runs before all else on a page, and keeps what goes wrong where a test can read it after any navigation.
{
  const note = (text) => {
    sessionStorage.errors = JSON.stringify([...JSON.parse(sessionStorage.errors ?? "[]"), text]);
  };
  const describe = (error) => `${error} ${error?.stack ?? ""}`;
  addEventListener(
    "error",
    ({ error, message, target }) =>
      note(target === window ? describe(error ?? message) : `Not loaded: ${target.src ?? target.href}`),
    { capture: true },
  );
  addEventListener("unhandledrejection", ({ reason }) => note(describe(reason)));
  addEventListener("securitypolicyviolation", ({ violatedDirective, blockedURI }) =>
    note(`CSP: ${violatedDirective} refused ${blockedURI}`),
  );
  console.error = (...parts) => note(parts.map(describe).join(" "));
}
