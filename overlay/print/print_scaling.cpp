#include "overlay/print/print_scaling.h"

#include <stdexcept>

#include <fmt/format.h>

namespace vedette {
namespace {

/// What lies between the last `opening` and the next `closing`.
std::string last_between(const std::string& pdf, const std::string& opening, const std::string& closing) {
  const std::size_t start = pdf.rfind(opening);
  const std::size_t end = start == std::string::npos ? start : pdf.find(closing, start + opening.size());
  if (end == std::string::npos) throw std::runtime_error("the PDF that Cairo wrote has no " + opening);
  return pdf.substr(start + opening.size(), end - start - opening.size());
}

}  // namespace

std::string with_no_print_scaling(std::string pdf) {
  const std::string trailer = last_between(pdf, "trailer\n<<", ">>\nstartxref");
  const std::string earlier_table = last_between(pdf, "startxref\n", "\n");
  const std::string root = last_between(trailer, "/Root ", " ");
  const std::string catalogue = last_between(pdf, fmt::format("\n{} 0 obj\n<<", root), ">>\nendobj");

  const std::size_t catalogue_at = pdf.size();
  pdf += fmt::format(
      "{} 0 obj\n<<{}   /Version /1.6\n   /ViewerPreferences << /PrintScaling /None >>\n>>\nendobj\n", root,
      catalogue);
  return pdf + fmt::format(
                   "xref\n0 1\n0000000000 65535 f \n{} 1\n{:010} 00000 n \ntrailer\n<<{}   /Prev {}\n>>\n"
                   "startxref\n{}\n%%EOF\n",
                   root, catalogue_at, trailer, earlier_table, pdf.size());
}

}  // namespace vedette
