find_package(SQLite3 REQUIRED)
vedette_stage(store PUBLIC vedette::overlay PRIVATE SQLite::SQLite3)
