#include <sqlite3.h>
#include <stddef.h>

int main(void) {
  sqlite3* database;
  sqlite3_stmt* sum;
  return sqlite3_open("proof.db", &database) ||
         sqlite3_exec(database, "create table t(n); insert into t values (40), (2)", NULL, NULL, NULL) ||
         sqlite3_prepare_v2(database, "select sum(n) from t", -1, &sum, NULL) ||
         sqlite3_step(sum) != SQLITE_ROW || sqlite3_column_int(sum, 0) != 42;
}
