# Read a table of a sylver result file into a data frame, with the package rhdf5.
#
# Usage: Rscript examples/read_with_r.R results/tour.h5 pairs
# Or in R: source("examples/read_with_r.R"); pairs <- read_sylver("results/tour.h5", "pairs")

library(rhdf5)

# Null among numbers is the least int64.
null_number <- -2^63

read_values <- function(file, path) {
  dataset <- H5Dopen(file, path)
  on.exit(H5Dclose(dataset))
  space <- H5Dget_space(dataset)
  size <- H5Sget_simple_extent_dims(space)$size
  H5Sclose(space)
  # rhdf5 fails to read an empty dataset.
  if (size == 0) return(numeric(0))
  # R has no 64-bit integers, and rhdf5 would warn of every null that it makes into a double.
  values <- as.vector(suppressWarnings(H5Dread(dataset, bit64conversion = "double")))
  if (is.double(values) && any(abs(values) > 2^53 & values != null_number)) {
    warning(path, " has numbers above 2^53, which R rounds")
  }
  values
}

# The offsets count from 0, and R counts from 1.
read_lists <- function(file, path) {
  values <- read_values(file, paste0(path, "/values"))
  offsets <- read_values(file, paste0(path, "/offsets"))
  sizes <- diff(offsets)
  lapply(seq_along(sizes), function(row) values[offsets[row] + seq_len(sizes[row])])
}

read_column <- function(file, path) {
  node <- H5Oopen(file, path)
  is_list <- H5Iget_type(node) == "H5I_GROUP"
  is_nullable <- H5Aexists(node, "missing")
  H5Oclose(node)
  if (is_list) return(read_lists(file, path))
  values <- read_values(file, path)
  if (is.character(values) && all(values %in% c("FALSE", "TRUE"))) return(as.logical(values))
  # Null is "none" among labels, and -1 in the truth values of one byte.
  if (is_nullable && is.character(values)) values[values == "none"] <- NA
  if (is_nullable && is.double(values)) values[values == null_number] <- NA
  if (basename(path) %in% c("ender", "quiet_end", "predicted")) values <- ifelse(values < 0, NA, values == 1)
  values
}

read_sylver <- function(path, table) {
  # By default R opens a file for writing. If it then crashes, the file stays marked as open.
  file <- H5Fopen(path, flags = "H5F_ACC_RDONLY")
  on.exit(H5Fclose(file))
  group <- H5Gopen(file, table)
  on.exit(H5Gclose(group), add = TRUE, after = FALSE)
  attribute <- H5Aopen(group, "columns")
  names <- strsplit(H5Aread(attribute), ",")[[1]]
  H5Aclose(attribute)
  columns <- sapply(names, simplify = FALSE, function(name) {
    read_column(group, if (H5Lexists(group, name)) name else paste0("variables/", name))
  })

  # An empty list says that there are no such moves only where the search has shown it.
  for (name in intersect(names, c("winning_moves", "move_heaps", "move_offsets", "open_moves"))) {
    is_unknown <- lengths(columns[[name]]) == 0 & !columns$moves_complete
    if (name == "open_moves") is_unknown <- is_unknown & is.na(columns$searched_to)
    columns[[name]][is_unknown] <- NA
  }
  list2DF(columns)
}

if (sys.nframe() == 0) {
  arguments <- commandArgs(trailingOnly = TRUE)
  if (length(arguments) != 2) stop("usage: Rscript read_with_r.R FILE TABLE")
  print(read_sylver(arguments[1], arguments[2]))
}
