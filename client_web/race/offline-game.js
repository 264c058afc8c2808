/** What other pages need to know of playing offline. */

import { storage } from "../lib/storage.js";

export const OFFLINE_GAME_KEY = "impatience.offline.game";

export const hasOfflineGame = () => storage.get(OFFLINE_GAME_KEY) !== null;

/** Whether a service worker holds the client, so that its pages open without a network. */
export const worksOffline = () => Boolean(navigator.serviceWorker?.controller);
