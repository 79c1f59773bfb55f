terraform {
  # Ephemeral variables, which keep secrets out of the state, need 1.11.
  required_version = ">= 1.11"
  required_providers {
    google = {
      source  = "hashicorp/google"
      version = "~> 7.33"
    }
  }
}

provider "google" {
  project = var.project
  region  = var.region
}

resource "google_project_service" "api" {
  for_each = toset(concat(
    ["artifactregistry", "cloudresourcemanager", "iam", "run", "secretmanager", "sqladmin"],
    ["docs", "drive"],
    var.vertex ? ["aiplatform"] : [],
  ))
  service            = "${each.key}.googleapis.com"
  disable_on_destroy = false
}

resource "google_artifact_registry_repository" "images" {
  repository_id = "docmile"
  location      = var.region
  format        = "DOCKER"
  depends_on    = [google_project_service.api]
}

resource "google_service_account" "role" {
  for_each     = toset(["web", "worker"])
  account_id   = "docmile-${each.key}"
  display_name = "Docmile ${each.key}"
  depends_on   = [google_project_service.api]
}

resource "google_project_iam_member" "database" {
  for_each = google_service_account.role
  project  = var.project
  role     = "roles/cloudsql.client"
  member   = each.value.member
}

resource "google_project_iam_member" "model" {
  for_each = { for name, account in google_service_account.role : name => account if var.vertex }
  project  = var.project
  role     = "roles/aiplatform.user"
  member   = each.value.member
}
