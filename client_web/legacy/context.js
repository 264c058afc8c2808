/** @typedef {any} RoomContext */
/** @typedef {(root: HTMLElement, ctx: any, room: any) => void} Screen */
export {};
