// Loading OpenSSL takes longer than most commands do, and only a census, a `yl` code, a web page
// and, through libzip, a zip archive need it. Only a language or graphemes need ICU. ELF has no
// delay loading, so the program defines the functions that it calls in those libraries, and each
// loads the real one on its first call.
//
// The headers check each signature. A function that is missing here is linked as usual.

#include <dlfcn.h>
#include <fmt/format.h>
#include <openssl/evp.h>
#include <unicode/ubrk.h>
#include <unicode/ucasemap.h>
#include <unicode/uchar.h>
#include <unicode/ucol.h>
#include <unicode/ulocdata.h>
#include <zip.h>

#include "gladder/error.h"

namespace {

void* find_in_library(const char* soname, const char* function) {
  void* const library = dlopen(soname, RTLD_LAZY);
  void* const found = library != nullptr ? dlsym(library, function) : nullptr;
  if (found != nullptr) return found;
  throw gladder::Error(fmt::format("cannot load {} ({}); install it", soname, dlerror()));
}

}  // namespace

// NOLINTBEGIN(bugprone-macro-parentheses, readability-inconsistent-declaration-parameter-name)
#define GLADDER_DELAY(soname, Result, function, parameters, arguments)             \
  Result function parameters {                                                     \
    static const auto real =                                                       \
        reinterpret_cast<decltype(&function)>(find_in_library(soname, #function)); \
    return real arguments;                                                         \
  }
#define GLADDER_CRYPTO(...) GLADDER_DELAY(GLADDER_CRYPTO_SONAME, __VA_ARGS__)
#define GLADDER_ZIP(...) GLADDER_DELAY(GLADDER_ZIP_SONAME, __VA_ARGS__)
#define GLADDER_ICU(...) GLADDER_DELAY(GLADDER_ICU_SONAME, __VA_ARGS__)

// clang-format off
GLADDER_CRYPTO(int, EVP_Digest,
               (const void* a, size_t b, unsigned char* c, unsigned* d, const EVP_MD* e, ENGINE* f),
               (a, b, c, d, e, f))
GLADDER_CRYPTO(int, EVP_DigestFinal_ex, (EVP_MD_CTX* a, unsigned char* b, unsigned* c), (a, b, c))
GLADDER_CRYPTO(int, EVP_DigestInit_ex2, (EVP_MD_CTX* a, const EVP_MD* b, const OSSL_PARAM* c),
               (a, b, c))
GLADDER_CRYPTO(int, EVP_DigestUpdate, (EVP_MD_CTX* a, const void* b, size_t c), (a, b, c))
GLADDER_CRYPTO(int, EVP_EncodeBlock, (unsigned char* a, const unsigned char* b, int c), (a, b, c))
GLADDER_CRYPTO(void, EVP_MD_CTX_free, (EVP_MD_CTX* a), (a))
GLADDER_CRYPTO(EVP_MD_CTX*, EVP_MD_CTX_new, (), ())
GLADDER_CRYPTO(const EVP_MD*, EVP_md5, (), ())
GLADDER_CRYPTO(const EVP_MD*, EVP_sha256, (), ())

GLADDER_ZIP(int, zip_close, (zip_t* a), (a))
GLADDER_ZIP(void, zip_discard, (zip_t* a), (a))
GLADDER_ZIP(int, zip_fclose, (zip_file_t* a), (a))
GLADDER_ZIP(zip_int64_t, zip_file_add, (zip_t* a, const char* b, zip_source_t* c, zip_flags_t d),
            (a, b, c, d))
GLADDER_ZIP(const char*, zip_file_strerror, (zip_file_t* a), (a))
GLADDER_ZIP(zip_file_t*, zip_fopen, (zip_t* a, const char* b, zip_flags_t c), (a, b, c))
GLADDER_ZIP(zip_int64_t, zip_fread, (zip_file_t* a, void* b, zip_uint64_t c), (a, b, c))
GLADDER_ZIP(const char*, zip_get_name, (zip_t* a, zip_uint64_t b, zip_flags_t c), (a, b, c))
GLADDER_ZIP(zip_int64_t, zip_get_num_entries, (zip_t* a, zip_flags_t b), (a, b))
GLADDER_ZIP(zip_t*, zip_open_from_source, (zip_source_t* a, int b, zip_error_t* c), (a, b, c))
GLADDER_ZIP(int, zip_register_cancel_callback_with_state,
            (zip_t* a, zip_cancel_callback b, void (*c)(void*), void* d), (a, b, c, d))
GLADDER_ZIP(int, zip_set_file_compression,
            (zip_t* a, zip_uint64_t b, zip_int32_t c, zip_uint32_t d), (a, b, c, d))
GLADDER_ZIP(zip_source_t*, zip_source_buffer_create,
            (const void* a, zip_uint64_t b, int c, zip_error_t* d), (a, b, c, d))
GLADDER_ZIP(void, zip_source_free, (zip_source_t* a), (a))
GLADDER_ZIP(void, zip_source_keep, (zip_source_t* a), (a))
GLADDER_ZIP(int, zip_source_open, (zip_source_t* a), (a))
GLADDER_ZIP(zip_int64_t, zip_source_read, (zip_source_t* a, void* b, zip_uint64_t c), (a, b, c))
GLADDER_ZIP(int, zip_stat, (zip_t* a, const char* b, zip_flags_t c, zip_stat_t* d), (a, b, c, d))
GLADDER_ZIP(const char*, zip_strerror, (zip_t* a), (a))

GLADDER_ICU(UChar32, u_charFromName, (UCharNameChoice a, const char* b, UErrorCode* c), (a, b, c))
GLADDER_ICU(int32_t, u_charName, (UChar32 a, UCharNameChoice b, char* c, int32_t d, UErrorCode* e),
            (a, b, c, d, e))
GLADDER_ICU(const char*, u_errorName, (UErrorCode a), (a))
GLADDER_ICU(void, ubrk_close, (UBreakIterator* a), (a))
GLADDER_ICU(int32_t, ubrk_next, (UBreakIterator* a), (a))
GLADDER_ICU(UBreakIterator*, ubrk_open,
            (UBreakIteratorType a, const char* b, const UChar* c, int32_t d, UErrorCode* e),
            (a, b, c, d, e))
GLADDER_ICU(void, ubrk_setUText, (UBreakIterator* a, UText* b, UErrorCode* c), (a, b, c))
GLADDER_ICU(void, ucasemap_close, (UCaseMap* a), (a))
GLADDER_ICU(UCaseMap*, ucasemap_open, (const char* a, uint32_t b, UErrorCode* c), (a, b, c))
GLADDER_ICU(int32_t, ucasemap_utf8ToLower,
            (const UCaseMap* a, char* b, int32_t c, const char* d, int32_t e, UErrorCode* f),
            (a, b, c, d, e, f))
GLADDER_ICU(int32_t, ucasemap_utf8ToUpper,
            (const UCaseMap* a, char* b, int32_t c, const char* d, int32_t e, UErrorCode* f),
            (a, b, c, d, e, f))
GLADDER_ICU(void, ucol_close, (UCollator* a), (a))
GLADDER_ICU(int32_t, ucol_getSortKey,
            (const UCollator* a, const UChar* b, int32_t c, uint8_t* d, int32_t e), (a, b, c, d, e))
GLADDER_ICU(UCollator*, ucol_open, (const char* a, UErrorCode* b), (a, b))
GLADDER_ICU(void, ucol_setStrength, (UCollator* a, UCollationStrength b), (a, b))
GLADDER_ICU(int32_t, uloc_forLanguageTag,
            (const char* a, char* b, int32_t c, int32_t* d, UErrorCode* e), (a, b, c, d, e))
GLADDER_ICU(void, ulocdata_close, (ULocaleData* a), (a))
GLADDER_ICU(USet*, ulocdata_getExemplarSet,
            (ULocaleData* a, USet* b, uint32_t c, ULocaleDataExemplarSetType d, UErrorCode* e),
            (a, b, c, d, e))
GLADDER_ICU(ULocaleData*, ulocdata_open, (const char* a, UErrorCode* b), (a, b))
GLADDER_ICU(UChar32, uset_charAt, (const USet* a, int32_t b), (a, b))
GLADDER_ICU(void, uset_close, (USet* a), (a))
GLADDER_ICU(UText*, utext_close, (UText* a), (a))
GLADDER_ICU(UText*, utext_openUTF8, (UText* a, const char* b, int64_t c, UErrorCode* d), (a, b, c, d))
// clang-format on
// NOLINTEND(bugprone-macro-parentheses, readability-inconsistent-declaration-parameter-name)
