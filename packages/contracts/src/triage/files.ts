/** The files of triage and of lanes, within a worker's folder. */

/** Its being there starts the triage service with the host. */
export const TRIAGE_IN_USE_FILE = "triage-in-use";
export const TRACKERS_FOLDER = "trackers";
/** The lanes that this home's worker offers, one a line. */
export const LANES_FILE = "lanes";
