// Changes to a file that keep its checksums valid, as h5py would.
#pragma once

#include <H5Cpp.h>

#include "support/support.hpp"
#include "table/table_file.hpp"

namespace sylver {

inline void edit_table(const std::string& result, const std::string& name,
                       const std::function<void(const Schema&, Batch&, Attributes&)>& change) {
  const TableFileReader file(result, kResultFormat);
  TableFileWriter copy(result, kResultFormat);
  copy.set_attributes(file.attributes());
  for (TableInfo table : file.tables()) {
    Batch batch = file.read(table, 0, table.rows);
    if (table.name == name) change(table.schema, batch, table.attributes);
    copy.add_table(table.name, table.schema);
    copy.set_table_attributes(table.attributes);
    copy.append(batch);
  }
  copy.commit();
}

inline void set_attribute(const std::string& path, const std::string& table, const std::string& name,
                          const std::string& text) {
  const H5::Group group = H5::H5File(path, H5F_ACC_RDWR).openGroup(table);
  const H5::StrType type(H5::PredType::C_S1, text.size() + 1);
  group.removeAttr(name);
  group.createAttribute(name, type, H5::DataSpace(H5S_SCALAR)).write(type, text.c_str());
}

}  // namespace sylver
