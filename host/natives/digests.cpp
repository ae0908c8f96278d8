// host/natives/digests.cpp: hashes, HMAC, derived keys and random bytes, from OpenSSL.
#include <openssl/crypto.h>
#include <openssl/evp.h>

#include "host/io/io_loop.h"
#include "host/natives/natives.h"
#include "runtime/limits.h"
#include "runtime/operations/conversions.h"

namespace hunch {
namespace {

using Context = std::unique_ptr<EVP_MD_CTX, ReleaseWith<EVP_MD_CTX_free>>;

// A hash or an HMAC that is being computed.
struct Digest {
  Context context{EVP_MD_CTX_new()};
  bool is_keyed = false;
};

const unsigned char* unsigned_data(const std::string& bytes) {
  return reinterpret_cast<const unsigned char*>(bytes.data());
}

unsigned char* unsigned_data(std::string& bytes) { return reinterpret_cast<unsigned char*>(bytes.data()); }

Completion<std::string> copy_of(Realm& realm, Value bytes) { return std::string(TRY(characters_of(realm, bytes))); }

Completion<const EVP_MD*> find_algorithm(Realm& realm, Value name) {
  return EVP_get_digestbyname(TRY(to_utf8_text(realm, name)).c_str());
}

// (algorithm) or (algorithm, key). Undefined if there is no such algorithm.
Completion<Value> create_digest(Realm& realm, const Arguments& arguments) {
  const EVP_MD* algorithm = TRY(find_algorithm(realm, arguments[0]));
  if (!algorithm) return Value::undefined();
  Digest digest{.is_keyed = !arguments[1].is_undefined()};
  int status = 0;
  if (digest.is_keyed) {
    const std::string secret = TRY(copy_of(realm, arguments[1]));
    std::unique_ptr<EVP_PKEY, ReleaseWith<EVP_PKEY_free>> key(
        EVP_PKEY_new_raw_private_key(EVP_PKEY_HMAC, nullptr, unsigned_data(secret), secret.size()));
    status = EVP_DigestSignInit(digest.context.get(), nullptr, algorithm, nullptr, key.get());
  } else {
    status = EVP_DigestInit_ex(digest.context.get(), algorithm, nullptr);
  }
  return status == 1 ? Wrapper<Digest>::create(realm, std::move(digest)) : Value::undefined();
}

Completion<Value> copy_digest(Realm& realm, const Arguments& arguments) {
  Digest* original = TRY(Wrapper<Digest>::unwrap(realm, arguments[0]));
  Digest copy{.is_keyed = original->is_keyed};
  EVP_MD_CTX_copy_ex(copy.context.get(), original->context.get());
  return Wrapper<Digest>::create(realm, std::move(copy));
}

// (digest, bytes)
Completion<Value> update_digest(Realm& realm, const Arguments& arguments) {
  Digest* digest = TRY(Wrapper<Digest>::unwrap(realm, arguments[0]));
  std::string_view bytes = TRY(characters_of(realm, arguments[1]));
  auto update = digest->is_keyed ? EVP_DigestSignUpdate : EVP_DigestUpdate;
  TRY(in_pieces(realm.vm, bytes.size(),
                [&](size_t start, size_t count) { update(digest->context.get(), bytes.data() + start, count); }));
  return Value::undefined();
}

// (digest) or (digest, length). Undefined if the algorithm cannot give that length.
Completion<Value> finish_digest(Realm& realm, const Arguments& arguments) {
  Digest* digest = TRY(Wrapper<Digest>::unwrap(realm, arguments[0]));
  EVP_MD_CTX* context = digest->context.get();
  const size_t usual_length = EVP_MD_CTX_get_size(context);
  size_t length = arguments[1].is_undefined() ? usual_length : TRY(to_index(realm, arguments[1]));
  TRY(require_memory(realm.vm, length));
  std::string result(length, '\0');
  int status = digest->is_keyed         ? EVP_DigestSignFinal(context, unsigned_data(result), &length)
               : length == usual_length ? EVP_DigestFinal_ex(context, unsigned_data(result), nullptr)
                                        : EVP_DigestFinalXOF(context, unsigned_data(result), length);
  return status == 1 ? make_bytes(realm, result) : Value::undefined();
}

Completion<Value> list_digests(Realm& realm, const Arguments&) {
  std::vector<std::string> names;
  auto add = [](const EVP_MD*, const char* name, const char*, void* list) {
    static_cast<std::vector<std::string>*>(list)->push_back(name);
  };
  EVP_MD_do_all_sorted(add, &names);
  return make_texts(realm, names);
}

// The first arguments of `pbkdf2` and `scrypt`: (callback, password, salt, length). Both give bytes, or an error.
struct Derivation {
  static Completion<Derivation> from(Realm& realm, const Arguments& arguments) {
    size_t length = TRY(to_index(realm, arguments[3]));
    TRY(require_memory(realm.vm, length));
    std::string password = TRY(copy_of(realm, arguments[1]));
    return Derivation{std::move(password), TRY(copy_of(realm, arguments[2])), std::string(length, '\0')};
  }
  Delivery result(int status) { return status == 1 ? deliver_bytes(std::move(key)) : deliver_number(UV_EINVAL); }

  std::string password;
  std::string salt;
  std::string key;
};

// (..., iterations, algorithm)
Completion<Value> pbkdf2(Realm& realm, const Arguments& arguments) {
  int iterations = TRY(to_int32(realm, arguments[4]));
  const EVP_MD* algorithm = TRY(find_algorithm(realm, arguments[5]));
  Derivation given = TRY(Derivation::from(realm, arguments));
  return perform(realm, arguments[0], [=]() mutable {
    return given.result(PKCS5_PBKDF2_HMAC(given.password.data(), given.password.size(), unsigned_data(given.salt),
                                          given.salt.size(), iterations, algorithm, given.key.size(),
                                          unsigned_data(given.key)));
  });
}

// (..., cost, block size, parallelization, most memory)
Completion<Value> scrypt(Realm& realm, const Arguments& arguments) {
  uint64_t cost = TRY(to_index(realm, arguments[4]));
  uint64_t block_size = TRY(to_index(realm, arguments[5]));
  uint64_t lanes = TRY(to_index(realm, arguments[6]));
  uint64_t most_memory = TRY(to_index(realm, arguments[7]));
  Derivation given = TRY(Derivation::from(realm, arguments));
  return perform(realm, arguments[0], [=]() mutable {
    return given.result(EVP_PBE_scrypt(given.password.data(), given.password.size(), unsigned_data(given.salt),
                                       given.salt.size(), cost, block_size, lanes, most_memory,
                                       unsigned_data(given.key), given.key.size()));
  });
}

// The system's generator needs no setting up, and `--deterministic` does not reach it.
Completion<Value> fill_randomly(Realm& realm, const Arguments& arguments) {
  std::span<uint8_t> bytes = TRY(bytes_of(realm, arguments[0]));
  return Value::int32(uv_random(nullptr, nullptr, bytes.data(), bytes.size(), 0, nullptr));
}

// (bytes, bytes)
Completion<Value> equal_in_constant_time(Realm& realm, const Arguments& arguments) {
  std::span<uint8_t> left = TRY(bytes_of(realm, arguments[0]));
  std::span<uint8_t> right = TRY(bytes_of(realm, arguments[1]));
  return Value::boolean(left.size() == right.size() && CRYPTO_memcmp(left.data(), right.data(), left.size()) == 0);
}

}  // namespace

void define_digest_natives(Realm& realm, Object* native) {
  define_methods(realm, native,
                 {{"createDigest", 2, create_digest},
                  {"copyDigest", 1, copy_digest},
                  {"updateDigest", 2, update_digest},
                  {"finishDigest", 2, finish_digest},
                  {"listDigests", 0, list_digests},
                  {"pbkdf2", 6, pbkdf2},
                  {"scrypt", 8, scrypt},
                  {"fillRandomly", 1, fill_randomly},
                  {"equalInConstantTime", 2, equal_in_constant_time}});
}

}  // namespace hunch
