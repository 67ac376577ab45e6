#include <sqlite3.h>
#include <stddef.h>

int main(void) {
  sqlite3* database;
  sqlite3_stmt* count;
  return sqlite3_open("proof.db", &database) ||
         sqlite3_exec(database,
                      "create virtual table t using fts4(x);"
                      "insert into t values ('red apple'), ('green apple'), ('red car')",
                      NULL, NULL, NULL) ||
         sqlite3_prepare_v2(database, "select count(*) from t where t match '(red OR green) NOT car'", -1,
                            &count, NULL) ||
         sqlite3_step(count) != SQLITE_ROW || sqlite3_column_int(count, 0) != 2;
}
