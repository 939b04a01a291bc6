# This article is model-written.

slug: database-query-failed
title: The database query failed
summary: >-
  A statement was refused or broke off. The driver's error inside, with its SQLSTATE or vendor code, says why.
commonCauses:
  - cause: The schema is not what the code expects
    detail: A migration has not run, or the connection uses another database or search path.
  - cause: The SQL is wrong for this input
    detail: An empty IN list, a reserved word, or a parameter of the wrong type.
  - cause: The transaction had already failed
    detail: PostgreSQL refuses further statements after an error until a rollback.
fixes:
  - Log the code and the statement, and run it as the same user in the database's own client.
  - Apply pending migrations, and bind values as parameters.
  - If it timed out, look at its plan and at the locks that it waited for.
