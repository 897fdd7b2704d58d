/* The functions of libpq, as `pq.status` for PQstatus. The library brings in OpenSSL, Kerberos and
 * LDAP, so it is loaded only by a server that uses PostgreSQL. It is never unloaded. */
#pragma once

#include "common/base/error.h"

#include <libpq-fe.h>

/* clang-format off */
#define LIBPQ_FUNCTIONS(X)                                                                         \
    X(conninfoParse) X(conninfoFree) X(connectdbParams) X(finish) X(status) X(errorMessage)        \
    X(parameterStatus) X(socket) X(setnonblocking) X(setNoticeProcessor) X(transactionStatus)      \
    X(enterPipelineMode) X(exitPipelineMode) X(pipelineSync) X(sendPrepare) X(sendQuery)           \
    X(sendQueryParams) X(sendQueryPrepared) X(flush) X(consumeInput) X(isBusy) X(getResult)        \
    X(resultStatus) X(resultErrorField) X(ntuples) X(ftype) X(getisnull) X(getlength) X(getvalue)  \
    X(clear) X(notifies) X(freemem)
/* clang-format on */

typedef struct {
#define DECLARE(name) __typeof__(PQ##name) *(name);
    LIBPQ_FUNCTIONS(DECLARE)
#undef DECLARE
} Libpq;

extern Libpq pq;

/* Fills in `pq`, unless that has been done. Only the main thread calls it. */
bool libpq_load(Error *err);
