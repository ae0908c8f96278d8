// host/natives/ciphers.cpp: symmetric ciphers, from OpenSSL. A function that OpenSSL refuses gives undefined or false.
#include <openssl/evp.h>

#include "host/natives/natives.h"
#include "runtime/operations/conversions.h"

namespace hunch {
namespace {

using Cipher = std::unique_ptr<EVP_CIPHER_CTX, ReleaseWith<EVP_CIPHER_CTX_free>>;

Completion<EVP_CIPHER_CTX*> context_of(Realm& realm, Value cipher) {
  return TRY(Wrapper<Cipher>::unwrap(realm, cipher))->get();
}

// The others, such as CCM and key wrapping, cannot take their input in pieces.
bool can_stream(const EVP_CIPHER* algorithm) {
  constexpr int modes[] = {EVP_CIPH_STREAM_CIPHER, EVP_CIPH_ECB_MODE, EVP_CIPH_CBC_MODE, EVP_CIPH_CFB_MODE,
                           EVP_CIPH_OFB_MODE,      EVP_CIPH_CTR_MODE, EVP_CIPH_GCM_MODE};
  int mode = EVP_CIPHER_get_mode(algorithm);
  bool is_for_tls = mode == EVP_CIPH_CBC_MODE && (EVP_CIPHER_get_flags(algorithm) & EVP_CIPH_FLAG_AEAD_CIPHER);
  return std::ranges::count(modes, mode) > 0 && !is_for_tls;
}

// (name). Gives the cipher and the sizes that it wants.
Completion<Value> create_cipher(Realm& realm, const Arguments& arguments) {
  const EVP_CIPHER* algorithm = EVP_get_cipherbyname(TRY(to_utf8_text(realm, arguments[0])).c_str());
  Cipher cipher(EVP_CIPHER_CTX_new());
  if (!algorithm || !can_stream(algorithm)) return Value::undefined();
  if (EVP_CipherInit_ex(cipher.get(), algorithm, nullptr, nullptr, nullptr, 1) != 1) return Value::undefined();
  bool has_tag = EVP_CIPHER_get_flags(algorithm) & EVP_CIPH_FLAG_AEAD_CIPHER;
  return make_record(realm, {{"state", Wrapper<Cipher>::create(realm, std::move(cipher))},
                             {"keyLength", Value::int32(EVP_CIPHER_get_key_length(algorithm))},
                             {"ivLength", Value::int32(EVP_CIPHER_get_iv_length(algorithm))},
                             {"hasTag", Value::boolean(has_tag)}});
}

// (cipher, key, initial vector, encrypts)
Completion<Value> start_cipher(Realm& realm, const Arguments& arguments) {
  EVP_CIPHER_CTX* context = TRY(context_of(realm, arguments[0]));
  std::span<uint8_t> key = TRY(bytes_of(realm, arguments[1]));
  std::span<uint8_t> vector = TRY(bytes_of(realm, arguments[2]));
  if (std::cmp_not_equal(key.size(), EVP_CIPHER_CTX_get_key_length(context))) return Value::boolean(false);
  bool is_vector_usual = std::cmp_equal(vector.size(), EVP_CIPHER_CTX_get_iv_length(context));
  if (!is_vector_usual && EVP_CIPHER_CTX_ctrl(context, EVP_CTRL_AEAD_SET_IVLEN, vector.size(), nullptr) != 1)
    return Value::boolean(false);
  int encrypts = arguments[3].is_true();
  return Value::boolean(EVP_CipherInit_ex(context, nullptr, nullptr, key.data(), vector.data(), encrypts) == 1);
}

// (cipher, bytes), or (cipher) for the last block.
Completion<Value> run_cipher(Realm& realm, const Arguments& arguments) {
  EVP_CIPHER_CTX* context = TRY(context_of(realm, arguments[0]));
  bool is_last = arguments[1].is_undefined();
  std::span<uint8_t> input = is_last ? std::span<uint8_t>() : TRY(bytes_of(realm, arguments[1]));
  if (input.size() > INT32_MAX - EVP_MAX_BLOCK_LENGTH) return Value::undefined();
  std::vector<uint8_t> output(input.size() + EVP_MAX_BLOCK_LENGTH);
  int length = 0;
  int status = 1;
  if (is_last) status = EVP_CipherFinal_ex(context, output.data(), &length);
  if (!input.empty()) status = EVP_CipherUpdate(context, output.data(), &length, input.data(), input.size());
  if (status != 1) return Value::undefined();
  return make_bytes(realm, std::string_view(reinterpret_cast<char*>(output.data()), length));
}

// (cipher, bytes) that are not encrypted, but that the tag vouches for.
Completion<Value> add_associated_data(Realm& realm, const Arguments& arguments) {
  EVP_CIPHER_CTX* context = TRY(context_of(realm, arguments[0]));
  std::span<uint8_t> data = TRY(bytes_of(realm, arguments[1]));
  int length = 0;
  return Value::boolean(data.empty() || EVP_CipherUpdate(context, nullptr, &length, data.data(), data.size()) == 1);
}

// (cipher, bytes). Encrypting fills them with the tag, and decrypting checks against them.
Completion<Value> exchange_tag(Realm& realm, const Arguments& arguments) {
  EVP_CIPHER_CTX* context = TRY(context_of(realm, arguments[0]));
  std::span<uint8_t> tag = TRY(bytes_of(realm, arguments[1]));
  int request = EVP_CIPHER_CTX_is_encrypting(context) ? EVP_CTRL_AEAD_GET_TAG : EVP_CTRL_AEAD_SET_TAG;
  return Value::boolean(EVP_CIPHER_CTX_ctrl(context, request, tag.size(), tag.data()) == 1);
}

// (cipher, pads)
Completion<Value> set_padding(Realm& realm, const Arguments& arguments) {
  EVP_CIPHER_CTX_set_padding(TRY(context_of(realm, arguments[0])), arguments[1].is_true());
  return Value::undefined();
}

Completion<Value> list_ciphers(Realm& realm, const Arguments&) {
  std::vector<std::string> names;
  auto add = [](const EVP_CIPHER*, const char* name, const char*, void* list) {
    static_cast<std::vector<std::string>*>(list)->push_back(name);
  };
  EVP_CIPHER_do_all_sorted(add, &names);
  return make_texts(realm, names);
}

}  // namespace

void define_cipher_natives(Realm& realm, Object* native) {
  define_methods(realm, native,
                 {{"createCipher", 1, create_cipher},
                  {"startCipher", 4, start_cipher},
                  {"runCipher", 2, run_cipher},
                  {"addAssociatedData", 2, add_associated_data},
                  {"exchangeTag", 2, exchange_tag},
                  {"setPadding", 2, set_padding},
                  {"listCiphers", 0, list_ciphers}});
}

}  // namespace hunch
