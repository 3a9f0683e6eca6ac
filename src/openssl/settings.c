/* The settings that come from outside, and the report of them. */
#include "openssl/frontend.h"

#include "base/cpu.h"
#include "base/version.h"
#include "internal/cryptlib.h"
#include "openssl/report.h"
#include "schemes/key_cache.h"

#define MEMORY_VARIABLE "ECJET_KEY_TABLE_MEMORY"

#ifdef OPENSSL_NO_EC2M
enum { HAS_BINARY_CURVES = false };
#else
enum { HAS_BINARY_CURVES = true };
#endif

static CRYPTO_ONCE settings_once = CRYPTO_ONCE_STATIC_INIT, report_once = CRYPTO_ONCE_STATIC_INIT;
static size_t table_limit = ECJET_DEFAULT_TABLE_MEMORY;
static bool table_limit_is_malformed;
static char report[2048];

/* What OPENSSL_ia32cap leaves. Its words 1, 2 and 3 are CPUID's 1:ECX, 7:EBX and 7:ECX. */
static unsigned features_left_by_openssl(void)
{
    static const struct {
        unsigned word, bit, lost;
    } needs[] = {
        {1, 1, ECJET_CPU_PCLMUL | ECJET_CPU_VPCLMUL},  /* PCLMULQDQ */
        {1, 9, ECJET_CPU_PCLMUL | ECJET_CPU_VPCLMUL},  /* SSSE3 */
        {1, 19, ECJET_CPU_PCLMUL | ECJET_CPU_VPCLMUL}, /* SSE4.1 */
        {1, 28, ECJET_CPU_AVX2 | ECJET_CPU_VPCLMUL},   /* AVX */
        {2, 5, ECJET_CPU_AVX2 | ECJET_CPU_VPCLMUL},    /* AVX2 */
        {2, 8, ECJET_CPU_MULX},                        /* BMI2 */
        {2, 19, ECJET_CPU_MULX},                       /* ADX */
        {3, 10, ECJET_CPU_VPCLMUL},                    /* VPCLMULQDQ */
    };
    unsigned features = ~0U;

    for (size_t i = 0; i < sizeof needs / sizeof *needs; i++)
        if ((OPENSSL_ia32cap_P[needs[i].word] >> needs[i].bit & 1) == 0)
            features &= ~needs[i].lost;
    return features;
}

/* Decimal digits, then optionally K, M or G in either case. Leaves *size alone on failure. */
static bool parse_size(size_t *size, const char *text)
{
    static const char units[] = "KkMmGg";
    const char *next = text;
    size_t value = 0;

    for (; *next >= '0' && *next <= '9'; next++)
        if (__builtin_mul_overflow(value, 10, &value) ||
            __builtin_add_overflow(value, *next - '0', &value))
            return false;
    if (next == text)
        return false;
    if (*next != '\0') {
        const char *unit = strchr(units, *next);
        if (unit == NULL || next[1] != '\0' ||
            __builtin_mul_overflow(value, (size_t)1024 << 10 * ((unit - units) / 2), &value))
            return false;
    }
    *size = value;
    return true;
}

/* A table is optional, so failing to allocate one leaves no error behind. */
static void *allocate_quietly(size_t size)
{
    return CRYPTO_malloc(size, NULL, 0);
}

static void release(void *memory)
{
    OPENSSL_free(memory);
}

static void read_settings(void)
{
    const char *limit = ossl_safe_getenv(MEMORY_VARIABLE);

    ecjet_cpu_use(ecjet_cpu_features() & features_left_by_openssl());
    table_limit_is_malformed = limit != NULL && *limit != '\0' && !parse_size(&table_limit, limit);
    ecjet_key_cache_configure(&(ecjet_table_memory){table_limit, allocate_quietly, release});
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

static void write_report(void)
{
    ecjet_apply_settings();
    append("ecjet %s\n", ECJET_VERSION);
    for (const ecjet_curve *curve = NULL; (curve = ecjet_next_curve(curve)) != NULL;)
        if (HAS_BINARY_CURVES || !curve->is_binary)
            append("%s: %s\n", curve->name, ecjet_backend_for(curve)->name);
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
        append(" (the default: " MEMORY_VARIABLE " is not a size such as 0, 512K or 64M)");
}

const char *ecjet_report(void)
{
    return CRYPTO_THREAD_run_once(&report_once, write_report) ? report : NULL;
}
