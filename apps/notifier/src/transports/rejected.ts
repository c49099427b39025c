/** The receiver works, and refuses this very message. */
export class Rejected extends Error {}
