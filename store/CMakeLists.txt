find_package(SQLite3 REQUIRED)
vedette_stage(store PUBLIC vedette::battle vedette::platform PRIVATE SQLite::SQLite3)
