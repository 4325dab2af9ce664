skip_if(!nzchar(Sys.getenv("BEHOLDER_PROGRAM", Sys.which("beholder"))), "needs the beholder program")
Sys.setenv(BEHOLDER_MEASUREMENTS = tempfile())

noise <- function(seed, shape = c(21, 33, 3)) {
  set.seed(seed)
  array(sample(0:255, prod(shape), replace = TRUE), shape)
}

test_that("an array is read as the same pixels in a BMP file are", {
  pixels <- noise(1, c(21, 32, 3))
  long <- function(...) writeBin(as.integer(c(...)), raw(), 4, endian = "little")
  header <- c(charToRaw("BM"), long(54 + length(pixels), 0, 54, 40, 32, 21, 1 + 24 * 65536, rep(0, 6)))
  file <- tempfile(fileext = ".bmp")
  writeBin(c(header, as.raw(aperm(pixels[21:1, , 3:1], 3:1))), file)
  grey <- pixels[, , 1]
  opaque <- array(c(pixels, rep(255L, 21 * 32)), c(21, 32, 4))
  rows <- analyze(list(pixels, file, "007" = opaque, "=grey" = grey, array(grey, c(21, 32, 3))))
  expect_equal(rows$image, c("picture1", file, "007", "=grey", "picture5"))
  expect_equal(rows$gini_conv3_3, rows$gini_conv3_3[c(2, 2, 2, 5, 5)])
  expect_false(rows$gini_conv3_3[1] == rows$gini_conv3_3[5])
})

test_that("what could be read in two ways is refused", {
  expect_error(analyze(noise(1) / 255), "could be 1 or 255")
  expect_error(analyze(aperm(noise(1))), "rows, columns and then")
  expect_error(analyze(noise(1) + 9L), "from 0 to 255")
})

test_that("maps and activations are arrays", {
  row <- analyze(noise(2), maps = TRUE, activations = TRUE, layers = c("conv5_3", "fc2"))
  layer <- row$activations[[1]]$conv5_3
  expect_equal(dim(layer), c(14, 14, 512))
  expect_equal(dim(row$maps[[1]][["conv5_3-local"]]), c(14, 14))
  expect_equal(mean(layer == 0), row$zeros_conv5_3, tolerance = 1e-6)
  expect_length(row$activations[[1]]$fc2, 4096)
})

test_that("a remedy is spelled as an argument that works", {
  pictures <- setNames(lapply(1:6, noise), letters[1:6])
  sheet <- data.frame(image = letters[1:6], calm = 1:6, warm = c(5, 1, 4, 2, 6, 3))
  expect_error(suppressMessages(ratings(sheet, images = pictures)), "with rating=", class = "beholder_refusal")
  expect_equal(suppressMessages(ratings(sheet, images = pictures, rating = "warm"))$rating, sheet$warm)
})

test_that("a bad file is an error that keeps the other rows", {
  refused <- tryCatch(suppressMessages(analyze(list("absent.jpg", noise(1)))), beholder_refusal = identity)
  expect_equal(refused$result$image, "picture2")
})

test_that("a study returns its tables, which agree with lm", {
  set.seed(3)
  table <- data.frame(image = paste0("p", 1:60, ".jpg"), gini_conv1_1 = runif(60, 0.6, 0.7))
  table$beauty <- 3 + 10 * table$gini_conv1_1 + rnorm(60, sd = 0.2)
  report <- suppressMessages(study(table, table = table, rating = "beauty"))
  slope <- coef(lm(beauty ~ scale(gini_conv1_1), table))[[2]]
  expect_equal(report$tables$fig1$slope_points[1], slope, tolerance = 1e-4)
  expect_true(file.exists(file.path(report$path, "index.html")))
  expect_output(print(report), "predicts the ratings")
})

test_that("a missing program is explained", {
  before <- Sys.getenv(c("PATH", "BEHOLDER_PROGRAM"))
  on.exit(do.call(Sys.setenv, as.list(before[nzchar(before)])))
  Sys.unsetenv("BEHOLDER_PROGRAM")
  Sys.setenv(PATH = "")
  expect_error(analyze("a.jpg"), "Download the archive")
})

test_that("words are given their levels, even those with a comma", {
  pictures <- setNames(lapply(1:3, noise), letters[1:3])
  sheet <- data.frame(image = letters[1:3], liked = c("good", "bad", "fair, I guess"))
  means <- suppressMessages(ratings(sheet, images = pictures, levels = c("bad", "fair, I guess", "good")))
  expect_equal(means$rating, c(3, 1, 2))
})
