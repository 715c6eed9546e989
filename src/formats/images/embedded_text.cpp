#include "formats/images/embedded_text.hpp"

#include <OpenEXR/ImfHeader.h>
#include <OpenEXR/ImfStdIO.h>
#include <OpenEXR/ImfStringAttribute.h>
#include <OpenEXR/ImfVersion.h>
#include <png.h>

#include <memory>
#include <span>

#include "base/error.hpp"
#include "formats/images/jpeg_library.hpp"
#include "formats/images/png_chunks.hpp"

namespace mandelscope::formats {
namespace {

constexpr std::string_view kExrMagic = "\x76\x2f\x31\x01";

[[noreturn]] void refuse_damage(std::string_view cause) {
  throw InputError(fmt::format("the picture is damaged, cut short, or past the limit of {} MiB of text ({})",
                               kMaxEmbeddedBytes >> 20, cause));
}

struct PngReader {
  png_struct* png = png_create_read_struct(
      PNG_LIBPNG_VER_STRING, nullptr, [](png_struct*, const char* cause) { refuse_damage(cause); },
      [](png_struct*, const char*) {});
  png_info* info = png_create_info_struct(png);

  ~PngReader() { png_destroy_read_struct(&png, &info, nullptr); }
};

std::optional<std::string> find_in_png(std::istream& picture, const TextTest& wanted) {
  const PngReader reader;
  png_set_read_fn(reader.png, &picture, [](png_struct* png, png_byte* bytes, std::size_t count) {
    if (!static_cast<std::istream*>(png_get_io_ptr(png))->read(reinterpret_cast<char*>(bytes), count))
      refuse_damage("it ends early");
  });
  constexpr int kMaxTexts = 64;
  png_set_chunk_cache_max(reader.png, kMaxTexts);
  png_set_chunk_malloc_max(reader.png, kMaxEmbeddedBytes);
  png_set_crc_action(reader.png, PNG_CRC_ERROR_QUIT, PNG_CRC_ERROR_QUIT);
  const auto find = [&]() -> std::optional<std::string> {
    png_text* texts = nullptr;
    const int count = png_get_text(reader.png, reader.info, &texts, nullptr);
    for (const png_text& text : std::span(texts, count)) {
      if (wanted(text.text)) return text.text;
    }
    return std::nullopt;
  };
  png_read_info(reader.png, reader.info);
  if (auto text = find()) return text;
  // Text may also follow the pixels.
  png_start_read_image(reader.png);
  png_read_end(reader.png, reader.info);
  return find();
}

std::optional<std::string> find_in_jpeg(const std::string& start, const TextTest& wanted) {
  jpeg_error_mgr errors{};
  jpeg_decompress_struct state{.err = jpeg_std_error(&errors)};
  errors.error_exit = [](j_common_ptr failed) { refuse_damage(jpeg_message(failed)); };
  errors.output_message = [](j_common_ptr) {};
  jpeg_create_decompress(&state);
  const std::unique_ptr<jpeg_decompress_struct, void (*)(j_decompress_ptr)> guard(&state,
                                                                                  jpeg_destroy_decompress);
  jpeg_mem_src(&state, reinterpret_cast<const unsigned char*>(start.data()), start.size());
  jpeg_save_markers(&state, JPEG_COM, kMaxJpegComment);
  jpeg_read_header(&state, TRUE);
  std::string text;
  for (const jpeg_marker_struct* comment = state.marker_list; comment != nullptr; comment = comment->next) {
    text.append(reinterpret_cast<const char*>(comment->data), comment->data_length);
    if (comment->data_length == kMaxJpegComment && comment->next != nullptr) continue;
    if (wanted(text)) return text;
    text.clear();
  }
  return std::nullopt;
}

std::optional<std::string> find_in_exr(const std::string& start, const TextTest& wanted) {
  Imf::Header header;
  try {
    constexpr int kMagicAndVersionBytes = 8;
    Imf::StdISStream stream;
    stream.str(start);
    stream.seekg(kMagicAndVersionBytes);
    int version = Imf::EXR_VERSION;
    header.readFrom(stream, version);
  } catch (const std::exception& error) {
    refuse_damage(error.what());
  }
  for (auto attribute = header.begin(); attribute != header.end(); ++attribute) {
    const auto* text = dynamic_cast<const Imf::StringAttribute*>(&attribute.attribute());
    if (text != nullptr && wanted(text->value())) return text->value();
  }
  return std::nullopt;
}

}  // namespace

bool is_picture(std::string_view start) {
  return start.starts_with(kPngSignature) || start.starts_with(kJpegMagic) || start.starts_with(kExrMagic);
}

std::optional<std::string> find_embedded_text(std::istream& picture, const TextTest& wanted) {
  if (static_cast<char>(picture.peek()) == kPngSignature[0]) return find_in_png(picture, wanted);
  std::string start(kMaxEmbeddedBytes, '\0');
  start.resize(picture.read(start.data(), kMaxEmbeddedBytes).gcount());
  return start.starts_with(kJpegMagic) ? find_in_jpeg(start, wanted) : find_in_exr(start, wanted);
}

}  // namespace mandelscope::formats
