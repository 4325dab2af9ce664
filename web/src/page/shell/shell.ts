// What every page runs. Each owns the tab's storage while it is on show, whether it keeps anything there or not.
import "./tab-storage.ts";
import "./offline.ts";
