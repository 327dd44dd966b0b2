#pragma once

// The resource compiler reads this too, and knows only macros.

#define LAUNCHER_CLASS "VedetteLauncher"

#define LAUNCHER_ICON 1
#define LAUNCHER_DIALOG 100
#define LAUNCHER_HEADING 101
#define LAUNCHER_DETAIL 102
#define LAUNCHER_OPEN 103
#define LAUNCHER_LOG 104
#define LAUNCHER_QUIT 105
/// A command with no button: it quits without asking.
#define LAUNCHER_QUIT_AT_ONCE 106
