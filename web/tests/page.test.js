// The four views, used in Chromium as a person uses them. The files share one browser and server,
// and each also runs alone, as `node --test tests/page/play.js`.

import "./page/solve.js";
import "./page/editor.js";
import "./page/play.js";
import "./page/explore.js";
import "./page/worksheet.js";
import "./page/rules.js";
import "./page/picture.js";
import "./page/mends.js";
import "./page/screens.js";
import "./page/slips.js";
