/** Making and using a passkey. The server speaks WebAuthn's JSON, in which bytes are base64url text. */

import { t } from "../../i18n/index.js";

/** @import { Connection } from "../../net/connection.js" */

const IP_ADDRESS = /^(\d+(\.\d+){3}|\[.*\])$/;

/** A passkey is bound to a host's name, and needs HTTPS unless that is localhost. */
export const passkeysWork = () =>
  isSecureContext && "PublicKeyCredential" in window && !IP_ADDRESS.test(location.hostname);

/** @param {string} text */
const toBytes = (text) =>
  Uint8Array.from(atob(text.replaceAll("-", "+").replaceAll("_", "/")), (each) => each.charCodeAt(0));

/** @param {ArrayBuffer} bytes */
const toText = (bytes) =>
  btoa(String.fromCharCode(...new Uint8Array(bytes)))
    .replaceAll("+", "-")
    .replaceAll("/", "_")
    .replaceAll("=", "");

/** @param {Promise<any>} asking the browser's own dialog @param {string[]} fields those of its response to send */
async function answerOf(asking, fields) {
  const { id, type, response } = await asking.catch((/** @type {Error} */ { name }) => {
    throw new Error(t(name === "InvalidStateError" ? "passkey.alreadyHere" : "passkey.notUsed"));
  });
  const given = fields.filter((field) => response[field]).map((field) => [field, toText(response[field])]);
  return { id, rawId: id, type, response: Object.fromEntries(given) };
}

/** @param {Connection} connection @param {"add" | "sign_in"} to @returns {Promise<any>} */
async function optionsFor(connection, to) {
  const { options } = await connection.request({ type: "passkey_options", to });
  return { ...options, challenge: toBytes(String(options.challenge)) };
}

/** Throws an error whose message is for the player. @param {Connection} connection @param {AbortSignal} signal */
export async function addPasskey(connection, signal) {
  const publicKey = await optionsFor(connection, "add");
  for (const named of [publicKey.user, ...publicKey.excludeCredentials]) named.id = toBytes(named.id);
  const making = navigator.credentials.create({ publicKey, signal });
  const credential = await answerOf(making, ["clientDataJSON", "attestationObject"]);
  await connection.request({ type: "add_passkey", credential });
}

/** What `sign_in` takes as its `passkey`. It throws likewise. @param {Connection} connection @param {AbortSignal} signal */
export async function showPasskey(connection, signal) {
  const showing = navigator.credentials.get({ publicKey: await optionsFor(connection, "sign_in"), signal });
  return answerOf(showing, ["clientDataJSON", "authenticatorData", "signature", "userHandle"]);
}
