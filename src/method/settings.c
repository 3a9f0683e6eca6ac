/* The settings that come from outside, and the report of them. */
#include "method/internals.h"

#include "base/cpu.h"
#include "base/version.h"
#include "curves/curve.h"
#include "curves/edwards.h"
#include "internal/cryptlib.h"
#include "method/report.h"
#include "schemes/key_cache.h"
#include "method/settings.h"

#ifdef OPENSSL_NO_EC2M
enum { HAS_BINARY_CURVES = false };
#else
enum { HAS_BINARY_CURVES = true };
#endif

#ifdef OPENSSL_NO_ECX
enum { HAS_25519 = false };
#else
enum { HAS_25519 = true };
#endif

static CRYPTO_ONCE settings_once = CRYPTO_ONCE_STATIC_INIT, report_once = CRYPTO_ONCE_STATIC_INIT;
static size_t table_limit = ECJET_DEFAULT_TABLE_MEMORY;
static bool table_limit_is_malformed;
static char report[2048];

static void read_settings(void)
{
    const char *limit = ossl_safe_getenv(ECJET_TABLE_MEMORY_VARIABLE);

    ecjet_cpu_mask(OPENSSL_ia32cap_P);
    table_limit_is_malformed = !ecjet_parse_table_memory(&table_limit, limit);
    ecjet_key_cache_configure(table_limit);
}

void ecjet_apply_settings(void)
{
    (void)CRYPTO_THREAD_run_once(&settings_once, read_settings);
}

static __attribute__((format(printf, 1, 2))) void append(const char *format, ...)
{
    size_t used = strlen(report);
    va_list arguments;

    va_start(arguments, format);
    BIO_vsnprintf(report + used, sizeof report - used, format, arguments);
    va_end(arguments);
}

static bool is_in_openssl(const ecjet_curve *curve)
{
#ifdef OPENSSL_NO_SM2
    if (strcmp(curve->name, SN_sm2) == 0)
        return false;
#endif
    return HAS_BINARY_CURVES || !curve->is_binary;
}

static void write_report(void)
{
    ecjet_apply_settings();
    append("ecjet %s\n", ECJET_VERSION);
    for (const ecjet_curve *curve = NULL; (curve = ecjet_next_curve(curve)) != NULL;)
        if (is_in_openssl(curve))
            append("%s: %s\n", curve->name, ecjet_backend_for(curve)->name);
    if (HAS_25519 && ecjet_edwards_backend_in_use() != NULL)
        append("X25519 and Ed25519: %s\n", ecjet_edwards_backend_in_use()->name);
    append("other prime curves: generic, %s\n",
           ecjet_cpu_features() & ECJET_CPU_MULX ? "mulx" : "mul");
    if (HAS_BINARY_CURVES)
        append("other binary curves: generic, %s\n",
               ecjet_cpu_features() & ECJET_CPU_PCLMUL ? "pclmul" : "portable");
    append("table scans: %s\n", ecjet_cpu_features() & ECJET_CPU_AVX2 ? "avx2" : "sse2");
    if (table_limit == 0)
        append("key tables: off");
    else
        append("key tables: up to %zu bytes", table_limit);
    if (table_limit_is_malformed)
        append(" (the default: " ECJET_TABLE_MEMORY_VARIABLE
               " is not a size such as 0, 512K or 64M)");
}

const char *ecjet_report(void)
{
    return CRYPTO_THREAD_run_once(&report_once, write_report) ? report : NULL;
}
