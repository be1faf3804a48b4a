#include "table/hdf5_support.hpp"

#include <charconv>
#include <system_error>

namespace sylver {
namespace {

/// The error of the system that HDF5 last reported, or 0.
thread_local int reported_errno = 0;
/// Whether HDF5 has refused a file because its superblock says that a writer has it open.
thread_local bool reported_writer = false;

// Later calls within HDF5 may overwrite errno, but its drivers have put the number in a message by then.
herr_t note_system_error(hid_t stack, void*) {
  const auto look = [](unsigned, const H5E_error2_t* error, void*) -> herr_t {
    constexpr std::string_view kMark = ", errno = ";
    const std::string_view message = error->desc != nullptr ? error->desc : "";
    if (const std::size_t mark = message.rfind(kMark); mark != std::string_view::npos)
      std::from_chars(message.data() + mark + kMark.size(), message.data() + message.size(), reported_errno);
    reported_writer |= message.find("file is already open for write") != std::string_view::npos;
    return 0;
  };
  return H5Ewalk2(stack, H5E_WALK_UPWARD, look, nullptr);
}

}  // namespace

std::string Attributes::text(std::string_view name) const {
  const auto found = find(name);
  const std::string* value = found == end() ? nullptr : std::get_if<std::string>(&found->second);
  return value != nullptr ? *value : "";
}

std::int64_t Attributes::integer(std::string_view name, std::int64_t otherwise) const {
  const auto found = find(name);
  const std::int64_t* value = found == end() ? nullptr : std::get_if<std::int64_t>(&found->second);
  return value != nullptr ? *value : otherwise;
}

H5::FileAccPropList file_access() {
  H5Eset_auto2(H5E_DEFAULT, note_system_error, nullptr);
  H5::FileAccPropList access;
  // The format of 1.10 checksums its metadata, and every later library reads it.
  access.setLibverBounds(H5F_LIBVER_V110, H5F_LIBVER_V110);
  // Some shared file systems cannot lock, and each file has one writer.
  H5Pset_file_locking(access.getId(), false, true);
  return access;
}

std::optional<Failure> failure_of(const std::function<void()>& action) {
  errno = reported_errno = 0;
  reported_writer = false;
  try {
    action();
    return std::nullopt;
  } catch (const H5::Exception& error) {
    // HDF5 leaves ENOENT behind when it looks for plugins that might read a strange file.
    const int cause = reported_errno != 0 && reported_errno != ENOENT ? reported_errno : errno;
    const std::error_code of_system(cause != ENOENT ? cause : 0, std::generic_category());
    return Failure{of_system ? of_system.message() : error.getDetailMsg(), of_system, reported_writer};
  }
}

Attributes read_attributes(const H5::H5Object& object) {
  Attributes attributes;
  for (int index = 0; index < object.getNumAttrs(); ++index) {
    const H5::Attribute attribute = object.openAttribute(static_cast<unsigned>(index));
    if (attribute.getSpace().getSimpleExtentNpoints() != 1) continue;
    if (attribute.getTypeClass() == H5T_STRING) {
      std::string text;
      attribute.read(attribute.getStrType(), text);
      attributes[attribute.getName()] = text.substr(0, text.find('\0'));
    } else if (attribute.getTypeClass() == H5T_INTEGER) {
      std::int64_t number = 0;
      attribute.read(H5::PredType::NATIVE_INT64, &number);
      attributes[attribute.getName()] = number;
    }
  }
  return attributes;
}

void write_attributes(H5::H5Object& object, const Attributes& attributes) {
  const H5::DataSpace scalar(H5S_SCALAR);
  for (const auto& [name, value] : attributes) {
    if (object.attrExists(name)) object.removeAttr(name);
    if (const auto* text = std::get_if<std::string>(&value)) {
      // Strings of variable length would have no checksum.
      const H5::StrType type(H5::PredType::C_S1, text->size() + 1);
      type.setCset(H5T_CSET_UTF8);
      object.createAttribute(name, type, scalar).write(type, text->c_str());
    } else {
      object.createAttribute(name, H5::PredType::STD_I64LE, scalar)
          .write(H5::PredType::NATIVE_INT64, &std::get<std::int64_t>(value));
    }
  }
}

}  // namespace sylver
