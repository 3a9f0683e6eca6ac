/* The patch's hook in OPENSSL_info, behind `openssl info -ecjet`. */
#ifndef ECJET_METHOD_REPORT_H
#define ECJET_METHOD_REPORT_H

#define ECJET_INFO_CODE 0x65636a74 /* "ecjt" */

/* The version, each tuned curve's back end and the table memory, a line each. */
const char *ecjet_report(void);

#endif
